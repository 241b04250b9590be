//! What decides a won game, in the terms of a player: the threat, its line, and who must give way.

use quatre_board::{Geometry, Player, Position, each, lines};

use super::reason::Reason;
use super::tactics::Trap;

/// The way in which a game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// The loser runs out of other moves, and must play under one of these threats.
    GiveWay,
    /// The loser must play under each of these cells, which together complete a line.
    Claim,
    /// Two threats, one on top of the other.
    Stacked,
    /// Threats that can all be played at once.
    Double,
}

/// What decides the game where a reason applies.
#[derive(Clone, Debug)]
pub struct Cause {
    pub way: Way,
    pub winner: Player,
    /// The empty cells that win.
    pub cells: u128,
    /// The cells of each line that those complete.
    pub lines: Vec<u128>,
}

impl Cause {
    /// That of a `reason` for a win, whose moves lead to `end`.
    pub fn of(end: &Position, reason: &Reason) -> Option<Cause> {
        let (board, winner) = (end.board(), end.mover().opponent());
        let (way, cells) = match *reason {
            Reason::Chain(_, Trap::Double(cells)) => (Way::Double, cells),
            Reason::Chain(_, Trap::Stacked(cells)) => (Way::Stacked, cells),
            Reason::Chain(_, Trap::NoSafeMove(cells)) => (Way::GiveWay, cells),
            Reason::Strategy(_, ref plan) => {
                let line = plan.line(&board)?;
                let cells = line & board.empty();
                let way = if cells.count_ones() == 1 { Way::GiveWay } else { Way::Claim };
                return Some(Cause { way, winner, cells, lines: vec![line] });
            }
            Reason::WinInOne(_) | Reason::Over => return None,
        };
        let g = board.geometry;
        let line = |cell: u128| {
            lines::directions(g).into_iter().find_map(|step| {
                let start = each(lines::within(g, board.follower | cell, step)).next()?;
                Some(lines::cells_of(g, start, step))
            })
        };
        let lines = each(cells & g.full()).filter_map(line).collect();
        Some(Cause { way, winner, cells, lines })
    }

    /// Those of its cells that are threats in `position` already.
    pub fn standing(&self, position: &Position) -> u128 {
        lines::threats(position.board().geometry, position.stones(self.winner), self.cells)
    }

    /// The cells of all its lines.
    pub fn all_cells(&self) -> u128 {
        self.lines.iter().fold(0, |all, line| all | line)
    }
}

impl Way {
    /// Its name in JSON.
    #[cfg(feature = "serde")]
    pub fn key(self) -> &'static str {
        ["give-way", "claimed-line", "stacked-threats", "double-threat"][self as usize]
    }
}
