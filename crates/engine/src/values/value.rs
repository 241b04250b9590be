//! What a search says of a move.

use std::cmp::Ordering;

use quatre_board::{Column, Position};
use quatre_solver::{Bounds, Score};
use quatre_wording::{Wording, say};

use super::chances::Chances;

/// What a position or a move is worth to the mover. Plies count from before the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Value {
    /// An estimate, in the evaluation's points.
    Points(i32),
    /// A proven draw.
    Draw,
    /// A proven win in this many plies.
    Win(usize),
    /// A proven loss in this many plies.
    Loss(usize),
    /// A proven win in at most this many plies.
    WinWithin(usize),
    /// A proven loss in at most this many plies.
    LossWithin(usize),
}

impl Value {
    /// Converts the `bounds` on a move from `position` to a value, if they prove a win, a draw or a loss.
    pub(crate) fn proven(bounds: Bounds, position: &Position) -> Option<Value> {
        let (lower, upper) =
            (bounds.lower.plies_to_end(position), bounds.upper.plies_to_end(position));
        Some(match (bounds.sign()?.cmp(&0), bounds.exact().is_some()) {
            (Ordering::Equal, _) => Value::Draw,
            (Ordering::Greater, true) => Value::Win(lower),
            (Ordering::Greater, false) => Value::WinWithin(lower),
            (Ordering::Less, true) => Value::Loss(upper),
            (Ordering::Less, false) => Value::LossWithin(upper),
        })
    }

    /// Returns the exact score of a move from `position` that has this value, unless the value is an estimate or a bound.
    pub(crate) fn score(self, position: &Position) -> Option<Score> {
        let empty = position.size().cells() - position.plies();
        match self {
            Value::Draw => Some(Score::DRAW),
            Value::Win(plies) => Some(Score::win_leaving(empty - plies)),
            Value::Loss(plies) => Some(-Score::win_leaving(empty - plies)),
            _ => None,
        }
    }

    /// Describes a move with this value in words, such as `wins now`, `draws` or `looks best`.
    #[doc(hidden)]
    pub fn said(self, w: Wording) -> String {
        match self {
            Value::Win(1) => say!(w, "wins now"),
            Value::Win(plies) | Value::WinWithin(plies) => {
                say!(w, "wins within {moves} moves", moves = plies.div_ceil(2))
            }
            Value::Loss(_) | Value::LossWithin(_) => say!(w, "holds out longest"),
            Value::Draw => say!(w, "draws"),
            Value::Points(_) => say!(w, "looks best"),
        }
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.said(Wording::default()))
    }
}

/// A move, its value, and how play is expected to go on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Line {
    /// The value of the position or, if several lines were asked for, of this line's first move.
    pub value: Value,
    /// The expected moves of both players. There is always at least one.
    pub moves: Vec<Column>,
    /// The mover's chances of a win, a draw and a loss, if the value is proven or comes from the network.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub chances: Option<Chances>,
}

impl Line {
    /// Creates a line. It gets chances only if `value` is proven.
    pub(crate) fn new(value: Value, moves: Vec<Column>) -> Line {
        let sign = match value {
            Value::Points(_) => None,
            Value::Draw => Some(0),
            Value::Win(_) | Value::WinWithin(_) => Some(1),
            Value::Loss(_) | Value::LossWithin(_) => Some(-1),
        };
        Line { value, moves, chances: sign.map(Chances::certain) }
    }
}
