//! Everything that is known of a position before it is searched.

use quatre_board::{Board, Geometry, Position, Runtime};

use super::forced::{self, State};
use super::relevance::{self, Relevance};
use super::static_bounds;
use crate::isa::Vectored;
use crate::table::Key;
use crate::terms::Bounds;

/// One settled position, ready to be searched.
#[derive(Clone, Copy, Debug)]
pub struct Node<W> {
    pub state: State<W>,
    pub moves: W,
    pub key: Key,
    /// The bounds on the mover's score.
    pub bounds: Bounds,
    /// Whether the mover here is the opponent of the one in the position that it stands for.
    pub is_opponents: bool,
}

impl<W: Vectored> Node<W> {
    /// The node that stands for `board`, in which nobody has won and the mover cannot at once.
    pub fn root<G: Geometry<Word = W>>(board: &Board<G>) -> Self {
        let g = board.geometry;
        let settled = forced::settle(g, State::new(g, board.mover, board.follower), !W::empty());
        let relevance = Relevance::of(g, &settled.state);
        let (ours, theirs) = relevance::key(g, &settled.state, &relevance);
        let (lower, upper) = settled.bounds(g);
        let upper = static_bounds::by_follow_up(g, &settled, None, upper);
        let (lower, upper) =
            static_bounds::by_waiting(g, &settled, &relevance, None, (lower, upper));
        Node {
            state: settled.state,
            moves: relevance.distinct(settled.moves),
            key: Key::new(ours, theirs, settled.state.empty(g).counts()),
            bounds: Bounds::between(lower as i32, upper as i32),
            is_opponents: settled.turned != 0,
        }
    }

    /// Its stones.
    pub fn position<G: Geometry<Word = W>>(&self, g: G) -> Position {
        let board = Board { geometry: g, mover: self.state.mover, follower: self.state.follower };
        Position::from_board(board.convert(Runtime::new(g.size())))
    }

    /// The number of cells without a stone.
    #[inline(always)]
    pub fn empty_cells<G: Geometry<Word = W>>(&self, g: G) -> u32 {
        self.state.empty(g).count()
    }
}
