//! A strategy that has not been checked yet.

use quatre_board::{Column, Game};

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
