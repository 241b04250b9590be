use quatre_board::{Board, Geometry, Position, Runtime, Word, with_geometry};

use super::forced::{self, Settled, State};
use super::static_bounds;
use crate::isa::Vectored;
use crate::terms::{Bounds, Score};

/// Plays the forced moves of `position`, and returns the *settled* position in which the mover has a choice. The flag tells
/// whether the other player is then to move. Returns `None` if the game is decided before anyone has a choice.
pub fn settled(position: &Position) -> Option<(Position, bool)> {
    Score::at_sight(position).is_none().then_some(())?;
    with_geometry!(position.size(), g => {
        let root = Node::root(&position.board().convert(g));
        (root.moves.count() > 0).then(|| (root.position(g), root.is_opponents))
    })
}

/// A position whose forced moves have been played out, ready to be searched.
#[derive(Clone, Copy, Debug)]
pub struct Node<W> {
    pub state: State<W>,
    pub moves: W,
    /// Whether this node's mover is the opponent of the mover in the position that it was made from, such as its parent.
    pub is_opponents: bool,
}

impl<W: Vectored> Node<W> {
    /// Makes a node from `board` by playing out its forced moves. Nobody may have won, and the mover must have no win in one.
    pub fn root<G: Geometry<Word = W>>(board: &Board<G>) -> Self {
        let g = board.geometry;
        let settled = forced::settle(g, State::new(g, board.mover, board.follower), !W::empty());
        Node { state: settled.state, moves: settled.moves, is_opponents: settled.turned != 0 }
    }

    /// Returns the bounds that the static rules give for the score of the player to move in this node.
    pub fn bounds<G: Geometry<Word = W>>(&self, g: G) -> Bounds {
        static_bounds::all(g, &Settled { state: self.state, moves: self.moves, turned: 0 })
    }

    pub fn position<G: Geometry<Word = W>>(&self, g: G) -> Position {
        let board = Board { geometry: g, mover: self.state.mover, follower: self.state.follower };
        Position::from_board(board.convert(Runtime::new(g.size())))
    }

    #[inline(always)]
    pub fn empty_cells<G: Geometry<Word = W>>(&self, g: G) -> u32 {
        self.state.empty(g).count()
    }
}
