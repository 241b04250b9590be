//! The static proofs, as answers to a question.
//!
//! Each step takes `beta`, the score that each lane's mover is asked to reach, and the mask of the lanes that are
//! `open`. Where it can answer none of those, it costs next to nothing. `proofs` gives the reason of each answer.

use quatre_board::{Bits, Geometry};

use super::forced::{Settled, State};
use super::horizon::Horizon;
use super::proofs::{self, FollowUp};
use super::relevance::Relevance;
use crate::isa::{Lanes, Numbers, Vectored};
use crate::terms::{Bounds, INFINITY};

/// Bounds on the movers' scores: each is a lower one of `beta` or more, or an upper one below it.
#[derive(Clone, Copy)]
pub struct Answers<N> {
    /// The mask of the lanes that have one.
    pub lanes: N,
    pub values: N,
}

/// Where the game cannot end soon enough, or late enough, to matter.
#[inline(always)]
pub fn by_counting<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    settled: &Settled<V>,
    beta: V::Numbers,
) -> Answers<V::Numbers> {
    let (lower, upper) = settled.bounds(g);
    let fails = upper.less(beta);
    Answers { lanes: fails | !lower.less(beta), values: fails.select(upper, lower) }
}

/// Where the player who must win cannot with so many `moves`. Also counts the cells at which lines start that are in time,
/// with one more where the rule does not apply.
#[inline(always)]
pub fn by_horizon<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    (state, moves): (&State<V>, i32),
    beta: V::Numbers,
    open: V::Numbers,
) -> (Answers<V::Numbers>, V::Numbers) {
    let defends = beta.less(Numbers::number(1));
    let horizon = Horizon::of(g, state.empty(g), moves, defends);
    let obstacles = horizon.lines_left(g, state, defends).counts().minus(!horizon.applies);
    (Answers { lanes: open & obstacles.none(), values: beta.plus(!defends) }, obstacles)
}

/// Where the follower can follow up.
#[inline(always)]
pub fn by_follow_up<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    state: &State<V>,
    beta: V::Numbers,
    open: V::Numbers,
) -> Option<Answers<V::Numbers>> {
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
    Some(Answers { lanes: holds & values.less(beta), values })
}

/// Where a player must wait, and so wins no sooner than when only frozen cells are left.
#[inline(always)]
pub fn by_waiting<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    Relevance { mover, follower, .. }: &Relevance<V>,
    beta: V::Numbers,
    open: V::Numbers,
) -> Option<Answers<V::Numbers>> {
    let late = proofs::frozen_cells(g, mover.threats | follower.threats).counts() >> 1;
    // No question has both answers.
    let (fails, reaches) = (open & late.less(beta), open & !late.negate().less(beta));
    let mut lanes = V::Numbers::empty();
    if fails.flags() != 0 {
        lanes = fails & proofs::must_wait(g, mover, follower.threats).low();
    }
    if reaches.flags() != 0 {
        lanes = lanes | (reaches & proofs::must_wait(g, follower, mover.threats).low());
    }
    (lanes.flags() != 0).then_some(Answers { lanes, values: fails.select(late, late.negate()) })
}

/// The best bounds of one position by all of these.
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
