//! Joins the bounds and reasons of a node's children into the bound and reason of the node.
//!
//! Where the prover moves, the reason is that of the child that decides the node. Where the opponent moves, it is the union of
//! all children's reasons and the reason why no other move is safe. Each is first carried back through the forced moves.

use std::ops::ControlFlow::{self, Break, Continue};

use quatre_board::{Geometry, Word};

use super::{Children, in_batch, own_beta};
use crate::isa::{Cpu, Lanes, Numbers, Vectored};
use crate::rules::carrying::forced_replies;
use crate::rules::finding::Finding;
use crate::rules::forced::{Settled, State};
use crate::rules::horizon::Horizon;
use crate::rules::pairs;
use crate::rules::proofs::{self, FollowUp};
use crate::rules::reason::Reason;
use crate::terms::INFINITY;

impl<G: Geometry<Word: Vectored>> Children<G> {
    /// Records the bound and reason of the child in `slot`, from its own mover's side. Returns `Break` if it causes a cutoff.
    #[inline(always)]
    pub fn take(
        &mut self,
        g: G,
        slot: usize,
        answer: &Finding<G::Word>,
        beta: i32,
    ) -> ControlFlow<()> {
        let (state, is_opponents) =
            (self.settled::<G::Word>(g, slot).state, self.is_opponents(slot));
        let value = if is_opponents { -answer.value } else { answer.value };
        let own = if (value >= beta) == is_opponents { state.follower } else { state.mover };
        let reason = answer.reason.before(g, own & self.empty);
        self.values[slot] = Numbers::number(value);
        let played: G::Word = self.played.load(slot);
        let forced = self.empty ^ state.empty(g) ^ played;
        // A reply on top of the move is either the child's own deciding move, or the only forced move that was played.
        let passive = match forced == G::Word::ZERO {
            true => answer.passive,
            false if forced == g.up(played, 1) => pairs::passive(g, forced, &answer.reason),
            false => G::Word::ZERO,
        };
        if value >= beta || pairs::is_pair(g, self.empty, [played, passive], value) {
            (self.deciding, self.found) = (1 << slot, reason);
            return Break(());
        }
        self.found |= reason;
        Continue(())
    }

    /// Returns the bound and reason of the `parent`, once one child has decided it or all have failed.
    #[inline(always)]
    pub fn conclude<C: Cpu>(&self, g: G, parent: &State<G::Word>, beta: i32) -> Finding<G::Word> {
        if self.deciding == 0 {
            return self.refutation::<<G::Word as Vectored>::On<C>>(g, parent, beta);
        }
        let slot = self.deciding.trailing_zeros() as usize;
        let value = self.values[slot] as i32;
        let (reason, passive) = if value < beta {
            (self.found | Reason::no_win_in_one(g, self.empty), G::Word::ZERO)
        } else {
            let rest = self.carried::<G::Word>(g, parent, (slot, 1), (beta, true));
            let (reason, played) = (self.found | rest.unwrap_or_default(), self.played.load(slot));
            (Reason { takes: reason.takes | played, ..reason }, pairs::passive(g, played, &reason))
        };
        Finding { value, reason: reason.trimmed(g, self.empty), passive }
    }

    #[inline(always)]
    fn refutation<V: Lanes<Word = G::Word>>(
        &self,
        g: G,
        parent: &State<G::Word>,
        beta: i32,
    ) -> Finding<G::Word> {
        let (mut value, mut reason) = (-INFINITY, self.found | Reason::only_safe_moves(g, parent));
        for at in self.batches::<V>(g) {
            let lanes = in_batch::<V>((1 << self.len) - 1, at);
            if let Some(Reason { stones, dead: [a, b, c, d], takes }) =
                self.carried::<V>(g, parent, (at, lanes), (beta, false))
            {
                let dead = [union(a), union(b), union(c), union(d)];
                reason |= Reason { stones: union(stones), dead, takes: union(takes) };
            }
        }
        for (slot, &bound) in self.values.as_ref().iter().enumerate() {
            value = value.max(if slot < self.len { bound as i32 } else { -INFINITY });
        }
        Finding { value, reason: reason.trimmed(g, self.empty), passive: G::Word::ZERO }
    }

    /// Returns what static rules and forced moves add to the parent's reason, for the children in `lanes` of the SIMD vector that
    /// starts at child `at`. `is_movers` says whether the parent's mover is the prover.
    #[inline(always)]
    fn carried<V: Lanes<Word = G::Word>>(
        &self,
        g: G,
        parent: &State<G::Word>,
        (at, lanes): (usize, u32),
        (beta, is_movers): (i32, bool),
    ) -> Option<Reason<V>> {
        let Settled { state, moves, turned } = self.settled::<V>(g, at);
        let (empty, played) = (V::splat(self.empty), self.played.load::<V>(at));
        let forced = empty ^ state.empty(g) ^ played;
        // The first forced move is the follower's, so matters only to the mover's proof.
        let replies = if is_movers { forced } else { forced.without_first() };
        let has_replies = replies.some().low().flags() & lanes != 0;
        let [counting, follow_up, waiting] = [
            self.by.counting >> at & lanes,
            self.by.follow_up >> at & lanes,
            self.by.waiting >> at & lanes,
        ];
        let horizon = self.by.horizon >> at & lanes;
        if counting | follow_up | waiting | horizon == 0 && !has_replies {
            return None;
        }

        let (is_followers, mut reason) =
            (V::mask(if is_movers { !turned } else { turned }), Reason::none());
        if counting != 0 {
            reason |=
                proofs::counting_reason(g, (&state, moves), is_followers).only(mask(counting));
        }
        if follow_up != 0 {
            let lanes = mask(follow_up);
            reason |= FollowUp::of(g, &state).reason(g, (&state, lanes), own_beta(turned, beta));
        }
        if horizon != 0 {
            let (empty, defends) =
                (state.empty(g), own_beta(turned, beta).less(Numbers::number(1)));
            reason |= Horizon::of(g, empty, self.moves_left(beta), defends)
                .reason(empty)
                .only(mask(horizon));
        }
        if waiting != 0 {
            reason |= proofs::waiting_reason(g, &state, is_followers).only(mask(waiting));
        }
        reason = reason.before(g, state.sides(is_followers).0 & empty);
        if has_replies {
            let start = (State::splat(parent).after(g, played), !is_movers);
            reason |= forced_replies(g, start, forced.counts(), empty);
        }
        Some(reason)
    }
}

#[inline(always)]
fn mask<V: Lanes>(flags: u32) -> V {
    V::mask(Numbers::from_flags(flags))
}

#[inline(always)]
fn union<V: Lanes<Word: Vectored>>(lanes: V) -> V::Word {
    V::Word::join(lanes.low().union(), lanes.high().union())
}
