//! Drills: positions that are asked again at growing intervals.

use quatre_board::{Column, Game, Notation};
use quatre_platform::message;
use quatre_platform::text::Message;

use crate::{Mistake, wire};

const DAY: u64 = 86_400;
/// The seconds until a drill is due again, indexed by how many times in a row it was answered correctly.
const INTERVALS: [u64; 7] = [600, DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY, 180 * DAY];

/// The kind of a drill that is an entry of the built-in strategy.
const REPERTOIRE: &str = "repertoire";

/// A position in which the player went wrong, or an entry of the built-in strategy, which the coach asks again at growing intervals.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drill {
    /// The game whose last position the drill asks.
    pub game: Game,
    /// The time at which the drill is next due, in seconds since 1970.
    pub due: u64,
    /// The mistake that the player made, or `None` for an entry of the built-in strategy.
    kind: Option<Mistake>,
    answers: Vec<Column>,
    streak: usize,
    /// The time at which the drill was last answered, in seconds since 1970.
    seen: u64,
}

impl Drill {
    pub(super) fn new(game: Game, kind: Mistake, answers: Vec<Column>) -> Drill {
        Drill { game, due: 0, kind: Some(kind), answers, streak: 0, seen: 0 }
    }

    /// Makes the drill of an entry whose move is `column`. It goes on from an `earlier` drill of the same position.
    pub(crate) fn of_repertoire(game: Game, column: Column, earlier: Option<&Drill>) -> Drill {
        let is_symmetric = game.position() == game.position().mirror();
        let mut answers = vec![column];
        answers.extend(
            Some(game.size().mirror(column)).filter(|&image| is_symmetric && image != column),
        );
        let (due, streak, seen) =
            earlier.map_or((0, 0, 0), |drill| (drill.due, drill.streak, drill.seen));
        Drill { game, due, kind: None, answers, streak, seen }
    }

    /// Tells whether the drill was answered rightly when it was last asked.
    pub fn is_learnt(&self) -> bool {
        self.streak > 0
    }

    /// Returns the right answers.
    pub fn answers(&self) -> &[Column] {
        &self.answers
    }

    /// Tells whether `column` is a right answer, and sets when the drill is due again. `now` is in seconds since 1970. A right
    /// answer lengthens the interval only if the drill was due.
    pub fn answer(&mut self, column: Column, now: u64) -> bool {
        let is_right = self.answers.contains(&column);
        if !is_right || self.due <= now {
            self.streak = if is_right { self.streak.saturating_add(1) } else { 0 };
            self.due = now.saturating_add(INTERVALS[self.streak.min(INTERVALS.len() - 1)]);
            self.seen = now;
        }
        is_right
    }
}

impl From<&Drill> for wire::Drill {
    fn from(Drill { game, due, kind, answers, streak, seen }: &Drill) -> wire::Drill {
        wire::Drill {
            place: game.into(),
            kind: kind.map_or(REPERTOIRE, Mistake::key).to_owned(),
            answers: answers.iter().map(Column::to_string).collect(),
            streak: *streak,
            due: *due,
            seen: *seen,
        }
    }
}

impl wire::Drill {
    pub fn read(&self) -> Result<Drill, Message> {
        let (game, &wire::Drill { streak, due, seen, .. }) = (self.place.game()?, self);
        let kind = Mistake::ALL.into_iter().find(|kind| kind.key() == self.kind);
        let read = |word: &String| Notation::FromOne.read_move(word, &game.position());
        let answers: Result<Vec<_>, _> = self.answers.iter().map(read).collect();
        let answers = answers
            .ok()
            .filter(|moves| !moves.is_empty())
            .ok_or_else(|| message!("a drill has no legal answer"))?;
        (kind.is_some() || self.kind == REPERTOIRE)
            .then_some(())
            .ok_or_else(|| message!("a drill is of no known kind"))?;
        Ok(Drill { kind, game, answers, streak, due, seen })
    }
}
