//! A position as the search holds it.

use quatre_board::{Board, Geometry, Position, Runtime, Word, with_geometry};

use super::forced::{self, Settled, State};
use super::static_bounds;
use crate::isa::Vectored;
use crate::terms::{Bounds, Score};

/// Plays the forced moves of `position`, and returns the *settled* position in which the mover has a choice. The flag tells whether
/// the other player is then to move. Returns `None` if the game is decided before anyone has a choice.
pub fn settled(position: &Position) -> Option<(Position, bool)> {
    Score::at_sight(position).is_none().then_some(())?;
    with_geometry!(position.size(), g => {
        let root = Node::root(&position.board().convert(g));
        (root.moves.count() > 0).then(|| (root.position(g), root.is_opponents))
    })
}

/// One settled position, ready to be searched.
#[derive(Clone, Copy, Debug)]
pub struct Node<W> {
    pub state: State<W>,
    pub moves: W,
    /// Whether the mover here is the opponent of the one in the position that it stands for.
    pub is_opponents: bool,
}

impl<W: Vectored> Node<W> {
    /// The node that stands for `board`, in which nobody has won and the mover cannot at once.
    pub fn root<G: Geometry<Word = W>>(board: &Board<G>) -> Self {
        let g = board.geometry;
        let settled = forced::settle(g, State::new(g, board.mover, board.follower), !W::empty());
        Node { state: settled.state, moves: settled.moves, is_opponents: settled.turned != 0 }
    }

    /// The bounds on its own mover's score that take no search.
    pub fn bounds<G: Geometry<Word = W>>(&self, g: G) -> Bounds {
        static_bounds::all(g, &Settled { state: self.state, moves: self.moves, turned: 0 })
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
