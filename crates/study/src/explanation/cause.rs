//! Finds what decides a won game in a player's terms: the threat, its line, and who must give way.
//!
//! Every win ends in a trap, where the loser cannot stop a win in one. For a strategy, it is the longest defence's trap.

use quatre_board::{Column, Geometry, Player, Position, each, lines};

use super::reason::Reason;
use super::tactics::{self, Trap};

/// The threats that decide a won game, and the moves that lead to them.
#[derive(Clone, Debug)]
pub struct Cause {
    pub trap: Trap,
    pub winner: Player,
    /// The moves from where the winner's strategy begins until the loser cannot stop a win in one. A forced sequence needs none.
    pub moves: Vec<Column>,
    /// A bitboard for each line that the winner would complete by playing one of the deciding threats.
    pub lines: Vec<u128>,
}

impl Cause {
    /// Finds the threats that finally win the game. `reason` explains the win, and `end` is the position after [`Reason::moves`].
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

    /// Returns the deciding threats that already exist in `position`, as a bitboard.
    pub fn standing(&self, position: &Position) -> u128 {
        lines::threats(position.board().geometry, position.stones(self.winner), self.trap.cells())
    }

    /// Returns the cells of all the winning lines, as one bitboard.
    pub fn all_cells(&self) -> u128 {
        self.lines.iter().fold(0, |all, line| all | line)
    }
}
