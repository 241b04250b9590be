//! The quick rule, which gives the scores that a packed section leaves out.

use quatre_board::{Board, Geometry, Position, Runtime, each};
use quatre_solver::Score;
use quatre_solver::rules::forced::{self, Settled, State};

/// A position in the orientation of its key, and what is left of it after its forced moves.
pub struct Glance {
    pub board: Board<Runtime<u64>>,
    pub key: u64,
    pub settled: Settled<u64>,
}

impl Glance {
    /// Plays the forced moves of a position whose mover has no win in one.
    pub fn at(position: &Position) -> Glance {
        let (g, wide) = (Runtime::<u64>::new(position.size()), position.board());
        let mut board =
            Board { geometry: g, mover: wide.mover as u64, follower: wide.follower as u64 };
        if g.mirror(board.key()) < board.key() {
            (board.mover, board.follower) = (g.mirror(board.mover), g.mirror(board.follower));
        }
        let settled = forced::settle(g, State::new(g, board.mover, board.follower), !0);
        Glance { board, key: board.key(), settled }
    }

    /// Returns the score if the forced moves leave their mover no safe move, or one after which the opponent has none.
    pub fn score(&self) -> Option<Score> {
        let (g, Settled { state, moves, turned }) = (self.board.geometry, self.settled);
        let empty = state.empty(g).count_ones() as usize;
        let score = match moves {
            0 if empty == 0 => Score::DRAW,
            0 => -Score::win_leaving(empty - 2),
            _ if each(moves).any(|cell| state.after(g, cell).safe_moves(g) == 0) => {
                Score::win_leaving(empty - 3)
            }
            _ => return None,
        };
        Some(if turned == 0 { score } else { -score })
    }
}
