//! Applies the static rules to the search's question: does the mover score at least `beta`?
//!
//! Each function works on a vector of positions. It takes each lane's `beta`, and a mask of the lanes that are still `open`. If a
//! rule can answer none of those, it costs next to nothing. The module `proofs` gives the reason for each answer.

use quatre_board::{Bits, Geometry};

use super::forced::{Settled, State};
use super::horizon::Horizon;
use super::proofs::{self, FollowUp};
use super::relevance::Relevance;
use crate::isa::{Lanes, Numbers, Vectored};
use crate::terms::{Bounds, INFINITY};

/// The bounds that a static rule has proven for a vector of positions. Each is a lower bound on the mover's score that reaches
/// the `beta` that was asked, or an upper bound below it.
#[derive(Clone, Copy)]
pub struct RuleBounds<N> {
    /// A mask of the lanes for which the rule has proven a bound.
    pub lanes: N,
    pub values: N,
}

/// Returns bounds for those of a vector of positions in which the number of empty cells alone shows if the mover reaches `beta`.
#[inline(always)]
pub fn by_counting<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    settled: &Settled<V>,
    beta: V::Numbers,
) -> RuleBounds<V::Numbers> {
    let (lower, upper) = settled.bounds(g);
    let fails = upper.less(beta);
    RuleBounds { lanes: fails | !lower.less(beta), values: fails.select(upper, lower) }
}

/// Applies the horizon rule to a vector of positions, and returns bounds for those in which the needed win cannot come within
/// `moves`. Also returns each position's number of cells that start a fast enough line, plus one if the rule does not apply.
#[inline(always)]
pub fn by_horizon<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    (state, moves): (&State<V>, i32),
    beta: V::Numbers,
    open: V::Numbers,
) -> (RuleBounds<V::Numbers>, V::Numbers) {
    let defends = beta.less(Numbers::number(1));
    let horizon = Horizon::of(g, state.empty(g), moves, defends);
    let obstacles = horizon.lines_left(g, state, defends).counts().minus(!horizon.applies);
    (RuleBounds { lanes: open & obstacles.none(), values: beta.plus(!defends) }, obstacles)
}

/// Returns upper bounds for those of a vector of positions in which the follow-up strategy keeps the mover below `beta`.
#[inline(always)]
pub fn by_follow_up<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    state: &State<V>,
    beta: V::Numbers,
    open: V::Numbers,
) -> Option<RuleBounds<V::Numbers>> {
    let follow_up = FollowUp::of(g, state);
    // Without threats, the follower scores 1 at best.
    let wanted =
        open & follow_up.applies & (!beta.negative() | follow_up.by_threats.negate().less(beta));
    if wanted.flags() == 0 {
        return None;
    }
    let holds = wanted & follow_up.holds(g, state.follower);
    if holds.flags() == 0 {
        return None;
    }
    let values = follow_up.score(g, state.follower, beta).negate();
    Some(RuleBounds { lanes: holds & values.less(beta), values })
}

/// Returns bounds for the positions in which one player's lines all pass over the opponent's threats, and so win late at best.
#[inline(always)]
pub fn by_waiting<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    Relevance { mover, follower, .. }: &Relevance<V>,
    beta: V::Numbers,
    open: V::Numbers,
) -> Option<RuleBounds<V::Numbers>> {
    let late = proofs::frozen_cells(g, mover.threats | follower.threats).counts() >> 1;
    // A lane cannot both fail and reach `beta`, so the two cases never overlap.
    let (fails, reaches) = (open & late.less(beta), open & !late.negate().less(beta));
    let mut lanes = V::Numbers::empty();
    if fails.flags() != 0 {
        lanes = fails & proofs::must_wait(g, mover, follower.threats).low();
    }
    if reaches.flags() != 0 {
        lanes = lanes | (reaches & proofs::must_wait(g, follower, mover.threats).low());
    }
    (lanes.flags() != 0).then_some(RuleBounds { lanes, values: fails.select(late, late.negate()) })
}

/// Returns the tightest bounds on one position's score that the static rules give together, leaving out the horizon rule.
pub fn all<G: Geometry<Word: Vectored>>(g: G, settled: &Settled<G::Word>) -> Bounds {
    let (lower, upper) = settled.bounds(g);
    let (mut lower, mut upper) = (lower as i32, upper as i32);
    if settled.moves != G::Word::empty() {
        let (relevance, follow_up) =
            (Relevance::of(g, &settled.state), FollowUp::of(g, &settled.state));
        let waiting = |beta| by_waiting(g, &relevance, u64::number(beta), !0);
        upper = waiting(INFINITY).map_or(upper, |found| upper.min(found.values as i32));
        lower = waiting(-INFINITY).map_or(lower, |found| lower.max(found.values as i32));
        if follow_up.applies & follow_up.holds(g, settled.state.follower) != 0 {
            upper = upper.min(-(follow_up.score(g, settled.state.follower, 0) as i32));
        }
    }
    Bounds::between(lower, upper)
}
