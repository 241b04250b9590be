//! The cells that an explanation highlights.

use quatre_board::{Cell, Player, Position, lines};

use super::cause::Cause;
use super::reason::Reason;

/// A position with the bitboards of the cells that an explanation highlights on it.
#[derive(Clone, Copy, Debug)]
pub struct Marks {
    pub position: Position,
    /// The empty cells that would complete a line for red, and for yellow.
    pub threats: [u128; 2],
    /// The empty cells just below a threat, apart from cells that are threats themselves.
    pub forbidden: u128,
    /// The cells that a follow-up strategy will take by answering on top of the opponent's moves.
    pub claimed: u128,
    /// The line or the threats that decide the game.
    pub decisive: u128,
}

impl Marks {
    /// Marks the threats of `position` and the cells just below them.
    pub fn of(position: &Position) -> Marks {
        let board = position.board();
        let empty = if position.outcome().is_some() { 0 } else { board.empty() };
        let threats = [Player::Red, Player::Yellow]
            .map(|player| lines::threats(board.geometry, position.stones(player), empty));
        let all = threats[0] | threats[1];
        let forbidden = all >> 1 & empty & !all;
        Marks { position: *position, threats, forbidden, claimed: 0, decisive: 0 }
    }

    /// Marks the threats and the cells that decide the game in `position`, which is the position after [`Reason::moves`].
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

    /// Adds the threats that decide the game, which the text names even if they come only after more moves.
    pub fn with_threats_of(mut self, cause: &Cause) -> Marks {
        let cells = cause.trap.cells();
        self.threats[cause.winner as usize] |= cells;
        Marks { decisive: self.decisive | cells, ..self }
    }

    /// Lists the cells of the bitboard `set`.
    pub fn cells(&self, set: u128) -> Vec<Cell> {
        Cell::all(self.position.board().geometry, set).collect()
    }
}
