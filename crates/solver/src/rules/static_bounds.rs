//! The static proofs, as bounds on the mover's score.
//!
//! Each step takes `beta`, the score that each lane's mover is asked to reach, and leaves out the
//! lanes in which it cannot answer that. Where no lane is left, it costs next to nothing.

use quatre_board::{Bits, Geometry};

use super::forced::Settled;
use super::proofs::{self, FollowUp};
use super::relevance::Relevance;
use crate::isa::{Lanes, Numbers};

/// The mover's `upper` bound, lowered where the follower can follow up.
#[inline(always)]
pub fn by_follow_up<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    settled: &Settled<V>,
    beta: Option<V::Numbers>,
    upper: V::Numbers,
) -> V::Numbers {
    let follow_up = FollowUp::of(g, &settled.state);
    // Without a safe move the bounds are exact already. Without threats, the follower scores 1 at best.
    let mut wanted = follow_up.applies & settled.moves.some().low();
    if let Some(beta) = beta {
        wanted = wanted & (!beta.negative() | follow_up.by_threats.negate().less(beta));
    }
    if wanted.flags() == 0 {
        return upper;
    }
    let (holds, score) = follow_up.prove(g, settled.state.follower);
    (wanted & holds).select(score.negate(), upper)
}

/// The mover's bounds, narrowed where a player must wait. That player wins no sooner than when only
/// frozen cells are left.
#[inline(always)]
pub fn by_waiting<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    settled: &Settled<V>,
    relevance: &Relevance<V>,
    beta: Option<V::Numbers>,
    (mut lower, mut upper): (V::Numbers, V::Numbers),
) -> (V::Numbers, V::Numbers) {
    let (mover, follower, open) =
        (&relevance.mover, &relevance.follower, settled.moves.some().low());
    let late = proofs::frozen_cells(g, mover.threats | follower.threats).counts() >> 1;
    let (mut lowers, mut raises) = (open & late.less(upper), open & lower.less(late.negate()));
    if let Some(beta) = beta {
        (lowers, raises) = (lowers & late.less(beta), raises & !late.negate().less(beta));
    }
    if lowers.flags() != 0 {
        upper = (lowers & proofs::must_wait(g, mover, follower.threats).low()).select(late, upper);
    }
    if raises.flags() != 0 {
        lower = (raises & proofs::must_wait(g, follower, mover.threats).low())
            .select(late.negate(), lower);
    }
    (lower, upper)
}
