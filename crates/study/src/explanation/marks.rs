//! The cells that an explanation points at.

use quatre_board::{Cell, Player, Position, lines};

use super::reason::Reason;

/// A position, and sets of its cells.
#[derive(Clone, Copy, Debug)]
pub struct Marks {
    pub position: Position,
    /// The empty cells that would complete a line for red, and for yellow.
    pub threats: [u128; 2],
    /// The other empty cells just below those.
    pub forbidden: u128,
    /// What a strategy claims.
    pub claimed: u128,
    /// The line or the threats that decide the game.
    pub decisive: u128,
}

impl Marks {
    /// The threats of `position`.
    pub fn of(position: &Position) -> Marks {
        let board = position.board();
        let empty = if position.outcome().is_some() { 0 } else { board.empty() };
        let threats = [Player::Red, Player::Yellow]
            .map(|player| lines::threats(board.geometry, position.stones(player), empty));
        let all = threats[0] | threats[1];
        Marks {
            position: *position,
            threats,
            forbidden: all >> 1 & empty & !all,
            claimed: 0,
            decisive: 0,
        }
    }

    /// Those of the `position` at which the moves of `reason` end.
    pub fn at_end(position: &Position, reason: &Reason) -> Marks {
        let (board, marks) = (position.board(), Marks::of(position));
        let g = board.geometry;
        match reason {
            Reason::Chain(_, trap) => Marks { decisive: trap.cells(), ..marks },
            Reason::Strategy(_, plan) => Marks {
                claimed: plan.claimed(&board),
                decisive: plan.line(&board).unwrap_or(0),
                ..marks
            },
            Reason::WinInOne(_) | Reason::Over => {
                let won = lines::directions(g)
                    .map(|step| lines::cells_of(g, lines::within(g, board.follower, step), step));
                Marks { decisive: won.into_iter().fold(0, |all, cells| all | cells), ..marks }
            }
        }
    }

    /// The cells of one of its sets.
    pub fn cells(&self, set: u128) -> Vec<Cell> {
        Cell::all(self.position.board().geometry, set).collect()
    }
}
