//! Points, wins and losses on one scale.

use std::ops::Neg;

use crate::board::{Outcome, Position};
use crate::search::Value;

/// What Min-Max compares: a win is above any points, a loss below, and a quicker win is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(i32);

impl Rank {
    const WIN: i32 = 1 << 24;
    /// Above every rank.
    pub const INFINITY: Rank = Rank(Rank::WIN + 1);
    /// A full board.
    pub const DRAW: Rank = Rank(0);

    /// An evaluation.
    pub fn points(points: i32) -> Rank {
        Rank(points)
    }

    /// A win that leaves `stones` on the board.
    pub fn win_with(stones: usize) -> Rank {
        Rank(Rank::WIN - stones as i32)
    }

    /// What a finished game is worth to the player who would move next.
    pub fn of_finished(position: &Position) -> Option<Rank> {
        position.outcome().map(|outcome| match outcome {
            Outcome::Win(_) => -Rank::win_with(position.plies()),
            Outcome::Draw => Rank::DRAW,
        })
    }

    /// The next rank down.
    pub fn below(self) -> Rank {
        Rank(self.0 - 1)
    }

    /// The same as a value, with plies counted from `root`.
    pub fn value(self, root: &Position) -> Value {
        let stones = (Rank::WIN - self.0.abs()) as usize;
        match self.0 {
            points if stones > root.size().cells() => Value::Points(points),
            1.. => Value::Win(stones - root.plies()),
            _ => Value::Loss(stones - root.plies()),
        }
    }
}

impl Neg for Rank {
    type Output = Rank;

    fn neg(self) -> Rank {
        Rank(-self.0)
    }
}
