//! What decides a won game, in the terms of a player: the threat, its line, and who must give way.
//!
//! Every reason for a win ends in a trap. That of a strategy is the one that the longest defence runs into.

use quatre_board::{Column, Geometry, Player, Position, each, lines};

use super::reason::Reason;
use super::tactics::{self, Trap};

/// What decides the game where a reason applies.
#[derive(Clone, Debug)]
pub struct Cause {
    pub trap: Trap,
    pub winner: Player,
    /// The moves from the end of the reason's own to the trap.
    pub moves: Vec<Column>,
    /// The cells of each line that the trap's cells complete.
    pub lines: Vec<u128>,
}

impl Cause {
    /// That of a `reason` for a win, whose moves lead to `end`.
    pub fn of(end: &Position, reason: &Reason) -> Option<Cause> {
        let cells = match reason {
            Reason::Chain(..) => Vec::new(),
            Reason::Strategy(_, plan) => plan.longest_game(&end.board()),
            Reason::WinInOne(_) | Reason::Over => return None,
        };
        let board = cells.iter().fold(end.board(), |board, &cell| board.with(cell));
        let (g, trap) = (board.geometry, tactics::trap(&board)?);
        let line = |cell: u128| {
            lines::directions(g).into_iter().find_map(|step| {
                let start = each(lines::within(g, board.follower | cell, step)).next()?;
                Some(lines::cells_of(g, start, step))
            })
        };
        Some(Cause {
            trap,
            winner: end.mover().opponent(),
            moves: cells.into_iter().map(|cell| g.column_of(cell)).collect(),
            lines: each(trap.cells()).filter_map(line).collect(),
        })
    }

    /// Those of its cells that are threats in `position` already.
    pub fn standing(&self, position: &Position) -> u128 {
        lines::threats(position.board().geometry, position.stones(self.winner), self.trap.cells())
    }

    /// The cells of all its lines.
    pub fn all_cells(&self) -> u128 {
        self.lines.iter().fold(0, |all, line| all | line)
    }
}
