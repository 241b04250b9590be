//! A position in which the player went wrong, which comes back at growing intervals.

use quatre_board::{Column, Game, Notation};

use crate::Mistake;
use crate::wire;

const DAY: u64 = 86_400;
/// The seconds until a drill is due again, by how many times in a row it was answered right.
const INTERVALS: [u64; 7] = [600, DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY, 180 * DAY];

/// One drill. Its times are seconds since 1970.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drill {
    /// The moves to it.
    pub game: Game,
    /// When it is to be posed.
    pub due: u64,
    kind: Mistake,
    answers: Vec<Column>,
    streak: usize,
    /// When it was last answered.
    seen: u64,
}

impl Drill {
    pub(super) fn new(game: Game, kind: Mistake, answers: Vec<Column>) -> Drill {
        Drill { game, due: 0, kind, answers, streak: 0, seen: 0 }
    }

    /// Whether `column` is right. It sets when the drill is due again. Only an answer that was due makes the interval grow.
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
            kind: kind.key().to_owned(),
            answers: answers.iter().map(Column::to_string).collect(),
            streak: *streak,
            due: *due,
            seen: *seen,
        }
    }
}

impl wire::Drill {
    pub fn read(&self) -> Result<Drill, String> {
        let (game, &wire::Drill { streak, due, seen, .. }) = (self.place.game()?, self);
        let kind = Mistake::ALL.into_iter().find(|kind| kind.key() == self.kind);
        let read = |word: &String| Notation::FromOne.read_move(word, &game.position());
        let answers: Result<Vec<_>, _> = self.answers.iter().map(read).collect();
        let answers =
            answers.ok().filter(|moves| !moves.is_empty()).ok_or("a drill has no legal answer")?;
        Ok(Drill {
            kind: kind.ok_or("a drill is of no known kind")?,
            game,
            answers,
            streak,
            due,
            seen,
        })
    }
}
