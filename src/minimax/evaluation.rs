//! The choice between the two evaluations.

use super::{classic, threats};
use crate::board::{Board, Geometry, Position};

/// How a position is worth points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// Points for runs of stones.
    Classic,
    /// Points for open lines, and for threats by their parity.
    Threats,
}

impl Evaluation {
    /// What a user can choose: one by name, or the one that suits each search.
    pub const CHOICES: [(&str, Option<Evaluation>); 3] = [
        ("auto", None),
        ("classic", Some(Evaluation::Classic)),
        ("threats", Some(Evaluation::Threats)),
    ];

    /// The mover's points less the opponent's.
    pub fn of(self, position: &Position) -> i32 {
        self.of_board(&position.board())
    }

    #[inline]
    pub(super) fn of_board<G: Geometry>(self, board: &Board<G>) -> i32 {
        match self {
            Evaluation::Classic => classic::evaluate(board),
            Evaluation::Threats => threats::evaluate(board),
        }
    }
}
