//! Translates the solver's static rules into pairing strategies, which a checker can test without knowing the rules.
//!
//! A certificate proves only wins and draws, so two rules are enough: FollowUp and MustWait. Counting cells and the horizon rule
//! would apply only to the last few moves, which are written out instead.

use quatre_board::{Geometry, Word, lines};

use super::terms::Aim;
use crate::isa::{Numbers, Vectored};
use crate::rules::forced::State;
use crate::rules::proofs::{self, FollowUp};
use crate::rules::reason::Reason;
use crate::rules::relevance::Relevance;
use crate::rules::static_bounds;

/// A proof that needs no search, in which the prover answers each move with a paired cell, together with its reason.
pub struct Leaf<W> {
    pub claimed: W,
    pub pair: [W; 2],
    pub reason: Reason<W>,
}

/// Returns a way to pair up the empty cells that secures the win or draw of `aim` in `state`, if a static rule gives one.
pub fn of<G: Geometry<Word: Vectored>>(
    g: G,
    state: &State<G::Word>,
    aim: Aim,
) -> Option<Leaf<G::Word>> {
    following_up(g, state, aim).or_else(|| blocking(g, state, aim))
}

fn following_up<G: Geometry<Word: Vectored>>(
    g: G,
    state: &State<G::Word>,
    aim: Aim,
) -> Option<Leaf<G::Word>> {
    let beta = u64::number(aim.beta());
    (!aim.prover_moves && static_bounds::by_follow_up(g, state, beta, !0)?.lanes != 0).then(|| {
        let follow_up = FollowUp::of(g, state);
        let (claimed, pair) = follow_up.pairing(g, state.follower);
        Leaf { claimed, pair, reason: follow_up.reason(g, (state, !G::Word::ZERO), beta) }
    })
}

/// Returns a pairing of cells that holds a draw, if neither player has a threat and the prover's opponent has only vertical lines
/// left (the static rule MustWait). Pairing the cells of each column from the bottom up stops those lines.
fn blocking<G: Geometry<Word: Vectored>>(
    g: G,
    state: &State<G::Word>,
    aim: Aim,
) -> Option<Leaf<G::Word>> {
    if aim.must_win || state.mover_threats | state.follower_threats != G::Word::ZERO {
        return None;
    }
    let (relevance, beta) = (Relevance::of(g, state), u64::number(aim.beta()));
    let answers = static_bounds::by_waiting(g, &relevance, beta, !0)?;
    let mover_reaches = answers.values.less(beta) == 0;
    (mover_reaches == aim.prover_moves).then(|| {
        let (empty, is_followers) = (state.empty(g), aim.is_followers());
        let from_odd = lines::columns_without(g, lines::playable(g, empty) & g.even());
        let claimed = empty & !(from_odd ^ g.even());
        Leaf {
            claimed,
            pair: [G::Word::ZERO; 2],
            reason: proofs::waiting_reason(g, state, is_followers),
        }
    })
}
