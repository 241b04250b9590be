use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use quatre_board::{Outcome, Player, Position};

/// The result of a position under perfect play, from the side of the player to move.
///
/// A draw is 0. A win is one more than half the cells left empty at the end, rounded down, so a faster win scores more. On 7x6
/// that is 22 minus the number of the winner's stones. A loss is the negative of the opponent's win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Score(i32);

impl Score {
    #[doc(hidden)]
    pub const DRAW: Score = Score(0);

    #[doc(hidden)]
    pub const fn new(value: i32) -> Score {
        Score(value)
    }

    /// Returns the winner's score when the winning move leaves `empty` cells.
    #[doc(hidden)]
    pub const fn win_leaving(empty: usize) -> Score {
        Score((empty / 2 + 1) as i32)
    }

    /// Returns the lowest score that means a win for the mover of `position` within `plies` moves, an odd number.
    #[doc(hidden)]
    pub fn win_within(plies: usize, position: &Position) -> Score {
        Score::win_leaving((position.size().cells() - position.plies()).saturating_sub(plies))
    }

    /// Returns the score of a finished game for the player who would move next, or `None` if the game goes on.
    #[doc(hidden)]
    pub fn of_finished(position: &Position) -> Option<Score> {
        position.outcome().map(|outcome| match outcome {
            Outcome::Win(_) => -Score::win_leaving(position.size().cells() - position.plies()),
            Outcome::Draw => Score::DRAW,
        })
    }

    /// Returns the score if it needs no search, because the game is over or the mover can win at once.
    #[doc(hidden)]
    pub fn at_sight(position: &Position) -> Option<Score> {
        let win = || Score::win_leaving(position.size().cells() - position.plies() - 1);
        Score::of_finished(position).or_else(|| position.has_win_in_one().then(win))
    }

    /// Returns the score of an unfinished game by minimax over its children, or `None` if `known` lacks the score of one.
    #[doc(hidden)]
    pub fn of_children(
        position: &Position,
        mut known: impl FnMut(&Position) -> Option<Score>,
    ) -> Option<Score> {
        position
            .children()
            .try_fold(None, |best, (_, child)| Some(best.max(Some(-known(&child)?))))?
    }

    #[doc(hidden)]
    pub const fn below(self) -> Score {
        Score(self.0 - 1)
    }

    /// Returns the score as a number: positive for a win, 0 for a draw and negative for a loss.
    pub const fn value(self) -> i32 {
        self.0
    }

    /// Returns the score from red's side, given that it is the mover's score in `position`.
    #[doc(hidden)]
    pub fn for_red(self, position: &Position) -> i32 {
        if position.mover() == Player::Red { self.value() } else { -self.value() }
    }

    /// Returns how the game ends under perfect play, given that this is the score of `position`.
    pub fn outcome(self, position: &Position) -> Outcome {
        match self.0.cmp(&0) {
            Ordering::Greater => Outcome::Win(position.mover()),
            Ordering::Less => Outcome::Win(position.mover().opponent()),
            Ordering::Equal => Outcome::Draw,
        }
    }

    /// Returns how many more stones are played under perfect play, given that this is the score of `position`.
    pub fn plies_to_end(self, position: &Position) -> usize {
        let empty = position.size().cells() - position.plies();
        if self.0 == 0 {
            return empty;
        }
        // The mover's wins take an odd number of plies, and the opponent's an even one.
        let at_most = empty.saturating_sub(2 * (self.0.unsigned_abs() as usize - 1));
        if (at_most % 2 == 1) == (self.0 > 0) { at_most } else { at_most.saturating_sub(1) }
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        Score(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
