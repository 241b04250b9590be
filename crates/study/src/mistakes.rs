//! Classifies a bad move by the kind of mistake that it is.

use std::fmt;

use quatre_board::{Column, Position, lines};
use quatre_wording::{Wording, say};

use super::explanation::{Oversight, makes_double_threat, trap, wins_in_two};

/// A kind of mistake. If several kinds apply to a move, it is given the first of them in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mistake {
    /// Another move would have won at once.
    MissedWinInOne,
    /// The opponent can now win at once, and another move would have stopped that.
    AllowedWinInOne,
    /// The opponent can now make two threats at once, and another move would have stopped that.
    WalkedIntoDoubleThreat,
    /// The move worsens the result by playing just under the mover's own threat, which the opponent can now block.
    GaveUpThreat,
    /// Another move would have made two threats at once.
    MissedDoubleThreat,
    /// The move worsens the result in a way that takes a deeper search to see.
    Other,
}

impl Mistake {
    pub(crate) const ALL: [Mistake; 6] = [
        Mistake::MissedWinInOne,
        Mistake::AllowedWinInOne,
        Mistake::WalkedIntoDoubleThreat,
        Mistake::GaveUpThreat,
        Mistake::MissedDoubleThreat,
        Mistake::Other,
    ];

    /// Classifies the legal move `column`. `keeps` tells whether the move keeps the result under perfect play.
    pub(crate) fn of(position: &Position, column: Column, keeps: bool) -> Option<Mistake> {
        let board = position.board();
        let own_threats = lines::threats(board.geometry, board.mover, board.empty());
        Some(match Oversight::of(position, column) {
            Some(Oversight::MissesWinInOne) => Mistake::MissedWinInOne,
            Some(Oversight::AllowsWinInOne) => Mistake::AllowedWinInOne,
            _ if keeps => return None,
            Some(Oversight::WalksIntoDoubleThreat) => Mistake::WalkedIntoDoubleThreat,
            None if board.landing(column)? << 1 & own_threats != 0 => Mistake::GaveUpThreat,
            None if makes_double_threat(&board) => Mistake::MissedDoubleThreat,
            None => Mistake::Other,
        })
    }

    /// Classifies the legal move `column` without knowing the position's result. The move is a mistake only if it misses or
    /// allows a win in one or a double threat, and another move does not.
    pub(crate) fn quick(position: &Position, column: Column) -> Option<Mistake> {
        let (board, after) = (position.board(), position.play(column).ok()?.board());
        let holds = |(_, child): (Column, Position)| {
            child.board().winning_cells() == 0 && !wins_in_two(&child.board())
        };
        match Mistake::of(position, column, true) {
            None if after.is_won() || trap(&after).is_some() => None,
            None if makes_double_threat(&after) && position.children().any(holds) => {
                Some(Mistake::WalkedIntoDoubleThreat)
            }
            None => makes_double_threat(&board).then_some(Mistake::MissedDoubleThreat),
            in_one => in_one,
        }
    }

    /// Returns the mistake's name in JSON and in tables, such as "missed-win-in-one".
    pub fn key(self) -> &'static str {
        [
            "missed-win-in-one",
            "allowed-win-in-one",
            "walked-into-double-threat",
            "gave-up-threat",
            "missed-double-threat",
            "other",
        ][self as usize]
    }

    pub(crate) fn said(self, w: Wording) -> String {
        match self {
            Mistake::MissedWinInOne => say!(w, "missed a win in one"),
            Mistake::AllowedWinInOne => say!(w, "allowed a win in one"),
            Mistake::WalkedIntoDoubleThreat => say!(w, "walked into a double threat"),
            Mistake::GaveUpThreat => say!(w, "gave up the deciding threat"),
            Mistake::MissedDoubleThreat => say!(w, "missed a double threat"),
            Mistake::Other => say!(w, "a deeper mistake"),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.said(Wording::default()))
    }
}
