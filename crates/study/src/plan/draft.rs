//! A strategy that has not been checked yet.

use quatre_board::{Column, Game, Position};

use super::diagram::Diagram;
use super::turns::{Aim, first_turns};

/// What a strategy does in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Move(Column),
    /// The player follows the diagram with this index to the end of the game.
    Plan(usize),
}

/// A strategy that has not been checked, and so must not be shown. All of its games begin on the empty board.
#[derive(Clone, Debug)]
pub struct Draft {
    pub game: Game,
    pub aim: Aim,
    pub entries: Vec<(Game, Entry)>,
    pub diagrams: Vec<Diagram>,
}

impl Draft {
    /// Makes the draft that follows one `diagram` from the end of `game`. Each reply is listed even if it mirrors another, so that
    /// all entries can share the diagram.
    pub fn single(game: &Game, aim: Aim, diagram: Diagram) -> Draft {
        let entries =
            first_turns(game, aim).into_iter().map(|line| (line, Entry::Plan(0))).collect();
        Draft { game: game.clone(), aim, entries, diagrams: vec![diagram] }
    }

    /// Returns the entry for `position`, with its diagram if it has one. Both are mirrored if the entry is for the mirror image.
    pub fn entry(&self, position: &Position) -> Option<(Entry, Option<Diagram>)> {
        let (size, key) = (position.size(), position.board().key());
        let find = |key| {
            self.entries
                .iter()
                .find(|(line, _)| line.size() == size && line.position().board().key() == key)
        };
        let (line, entry) = find(key).or_else(|| find(position.mirror().board().key()))?;
        Some(match (*entry, line.position().board().key() == key) {
            (Entry::Move(column), false) => (Entry::Move(size.mirror(column)), None),
            (Entry::Move(_), true) => (*entry, None),
            (Entry::Plan(at), true) => (*entry, Some(self.diagrams[at])),
            (Entry::Plan(at), false) => (*entry, Some(self.diagrams[at].mirror(size))),
        })
    }

    /// Adds an entry that follows `diagram` after `line`. Entries with the same diagram share it.
    pub fn add_plan(&mut self, line: Game, diagram: Diagram) {
        let known = self.diagrams.iter().position(|known| *known == diagram);
        self.entries.push((line, Entry::Plan(known.unwrap_or(self.diagrams.len()))));
        self.diagrams.extend(known.is_none().then_some(diagram));
    }

    /// Returns the draft's diagram if that is all there is to remember, because every first entry follows it.
    pub fn single_plan(&self) -> Option<Diagram> {
        let (&[diagram], lines) = (&self.diagrams[..], first_turns(&self.game, self.aim)) else {
            return None;
        };
        let follows = |line: &Game| {
            self.entries
                .iter()
                .any(|(own, entry)| own.position() == line.position() && *entry == Entry::Plan(0))
        };
        lines.iter().all(follows).then_some(diagram)
    }
}
