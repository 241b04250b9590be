//! Points, wins and losses on one scale.

use std::ops::Neg;

use quatre_board::{Outcome, Position};

use crate::values::Value;

/// A value as Min-Max compares it: a win is above any points, a loss is below them, and a quicker win is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Worth(i32);

impl Worth {
    const WIN: i32 = 1 << 24;
    /// A value above every other, even a win.
    pub const INFINITY: Worth = Worth(Worth::WIN + 1);
    pub const DRAW: Worth = Worth(0);

    /// Wraps the points of an evaluation.
    pub fn points(points: i32) -> Worth {
        Worth(points)
    }

    /// Returns the value of a win with `stones` stones on the board at the end.
    pub fn win_with(stones: usize) -> Worth {
        Worth(Worth::WIN - stones as i32)
    }

    /// Returns the value of a finished game for the player who would move next, or `None` if the game goes on.
    pub fn of_finished(position: &Position) -> Option<Worth> {
        position.outcome().map(|outcome| match outcome {
            Outcome::Win(_) => -Worth::win_with(position.plies()),
            Outcome::Draw => Worth::DRAW,
        })
    }

    /// Adds `points` to an evaluation. A win or a loss is returned unchanged.
    pub fn plus(self, points: i32) -> Worth {
        // No board has 256 cells, so every win lies within 256 of `WIN`.
        if self.0.abs() < Worth::WIN - 256 { Worth(self.0 + points) } else { self }
    }

    /// Returns the next lower value, for making a null window.
    pub fn below(self) -> Worth {
        Worth(self.0 - 1)
    }

    /// Converts to the [`Value`] that users see, with plies counted from `root`.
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
