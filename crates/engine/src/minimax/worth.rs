//! Points, wins and losses on one scale.

use std::ops::Neg;

use quatre_board::{Outcome, Position};

use crate::values::Value;

/// What Min-Max compares: a win is above any points, a loss below, and a quicker win is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Worth(i32);

impl Worth {
    const WIN: i32 = 1 << 24;
    /// Above every worth.
    pub const INFINITY: Worth = Worth(Worth::WIN + 1);
    /// A full board.
    pub const DRAW: Worth = Worth(0);

    /// An evaluation.
    pub fn points(points: i32) -> Worth {
        Worth(points)
    }

    /// A win that leaves `stones` on the board.
    pub fn win_with(stones: usize) -> Worth {
        Worth(Worth::WIN - stones as i32)
    }

    /// What a finished game is worth to the player who would move next.
    pub fn of_finished(position: &Position) -> Option<Worth> {
        position.outcome().map(|outcome| match outcome {
            Outcome::Win(_) => -Worth::win_with(position.plies()),
            Outcome::Draw => Worth::DRAW,
        })
    }

    /// The same with more `points`, unless it is a win or a loss.
    pub fn plus(self, points: i32) -> Worth {
        // No board has so many stones.
        if self.0.abs() < Worth::WIN - 256 { Worth(self.0 + points) } else { self }
    }

    /// The next worth down.
    pub fn below(self) -> Worth {
        Worth(self.0 - 1)
    }

    /// The same as a value, with plies counted from `root`.
    pub fn value(self, root: &Position) -> Value {
        let stones = (Worth::WIN - self.0.abs()).max(root.plies() as i32) as usize;
        match self.0 {
            points if stones > root.size().cells() => Value::Points(points),
            1.. => Value::Win(stones - root.plies()),
            _ => Value::Loss(stones - root.plies()),
        }
    }
}

impl Neg for Worth {
    type Output = Worth;

    fn neg(self) -> Worth {
        Worth(-self.0)
    }
}
