//! Everything that is known of a position before it is searched.

use super::forced::{self, Settled, State};
use super::proofs::{self, FollowUp};
use super::relevance::{self, Relevance};
use crate::board::{Board, Geometry, Word};
use crate::search::Bounds;
use crate::solver::isa::Lanes;
use crate::solver::isa::Vectored;
use crate::solver::table::Key;

/// Settled positions with their static bounds, in one lane or many.
pub struct Assessment<V> {
    pub relevance: Relevance<V>,
    pub follow_up: FollowUp<V>,
    /// The safe moves that differ from each other.
    pub moves: V,
    /// The mover scores at least this.
    pub lower: V,
    /// The mover scores at most this.
    pub upper: V,
}

impl<V: Lanes> Assessment<V> {
    /// Applies the static proofs.
    #[inline(always)]
    pub fn of<G: Geometry<Word = V::Word>>(
        g: G,
        settled: &Settled<V>,
        relevance: Relevance<V>,
    ) -> Self {
        let (mover, follower) = (&relevance.mover, &relevance.follower);
        let (lower, upper) = settled.bounds(g);
        // Without a safe move the bounds are exact already, and no proof applies.
        let open = settled.moves.some();

        // A player who must wait wins no sooner than when only frozen cells are left.
        let late = proofs::frozen_cells(g, mover.threats | follower.threats).counts() >> 1;
        let mover_waits = open & proofs::must_wait(g, mover, follower.threats);
        let follower_waits = open & proofs::must_wait(g, follower, mover.threats);
        let upper = (mover_waits & late.less(upper)).select(late, upper);
        let lower = (follower_waits & lower.less(late.negate())).select(late.negate(), lower);

        // A player with no open line scores at most 0.
        let upper = upper & !(open & proofs::no_open_line(mover));
        let lower = lower & !(open & proofs::no_open_line(follower));

        // Follow-up gives 0 or less, which no bound above has gone below.
        let follow_up = proofs::follow_up(g, &settled.state);
        let upper = (open & follow_up.holds).select(follow_up.score.negate(), upper);
        Assessment { relevance, follow_up, moves: relevance.distinct(settled.moves), lower, upper }
    }
}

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
        let (head, rest) = relevance::key(g, &settled.state, &relevance);
        let assessment = Assessment::of(g, &settled, relevance);
        Node {
            state: settled.state,
            moves: assessment.moves,
            key: Key::new(head.widen() as u64, rest.widen() as u64),
            bounds: Bounds::between(number(assessment.lower), number(assessment.upper)),
            is_opponents: settled.turned != W::ZERO,
        }
    }

    /// The number of cells without a stone.
    #[inline(always)]
    pub fn empty_cells<G: Geometry<Word = W>>(&self, g: G) -> u32 {
        self.state.empty(g).count()
    }
}

/// The number in a lane.
#[inline(always)]
pub fn number<W: Word>(lane: W) -> i32 {
    lane.widen() as i32
}
