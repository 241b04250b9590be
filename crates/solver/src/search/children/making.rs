//! Makes the children of a node, and answers those that need no search.

use std::ops::ControlFlow::{self, Break, Continue};

use quatre_board::{Bits, Geometry, Word};

use super::{ByRule, Children, in_batch, own_beta};
use crate::isa::{Cpu, Lanes, Numbers, Vectored};
use crate::ordering::Features;
use crate::rules::forced::{self, State};
use crate::rules::horizon;
use crate::rules::node::Node;
use crate::rules::reason::Reason;
use crate::rules::relevance::Relevance;
use crate::rules::static_bounds::{self, RuleBounds};
use crate::search::slots::slots;
use crate::table::{Access, entry};
use crate::technique::Technique;

/// If a win must come within this many moves, the horizon rule is enough, so the static rules FollowUp and MustWait are skipped.
const FEWEST_MOVES: i32 = 2;

impl<G: Geometry<Word: Vectored>> Children<G> {
    /// Makes the children of `parent`, and bounds those that a static rule or the table can. It computes the inputs of the
    /// move-ordering networks only if enough children still need a search. Returns `Break` if a child causes a cutoff.
    #[inline(always)]
    pub fn make<C: Cpu>(
        &mut self,
        (g, cpu): (G, C),
        table: Access<'_>,
        (parent, beta): (&Node<G::Word>, i32),
        features: (&mut Features<G>, u32),
    ) -> ControlFlow<()> {
        cpu.run(
            #[inline(always)]
            move || {
                self.make_with::<<G::Word as Vectored>::On<C>>(g, table, parent, beta, features)
            },
        )
    }

    #[inline(always)]
    fn make_with<V: Lanes<Word = G::Word>>(
        &mut self,
        g: G,
        table: Access<'_>,
        parent: &Node<G::Word>,
        beta: i32,
        (features, choice): (&mut Features<G>, u32),
    ) -> ControlFlow<()> {
        self.deal(g, parent);
        for at in self.batches::<V>(g) {
            self.settle::<V>(g, at, &parent.state, beta)?;
        }
        let moves_left = self.moves_left(beta);
        if moves_left <= horizon::MOST_MOVES {
            for at in self.batches::<V>(g) {
                self.horizon::<V>(g, at, beta)?;
            }
        }
        if moves_left > FEWEST_MOVES {
            for at in self.batches::<V>(g) {
                self.follow_up::<V>(g, at, beta)?;
            }
        }
        self.prefetch(g, table);
        let measures = self.open.count_ones() >= choice;
        for at in self.batches::<V>(g) {
            self.holdings::<V>(g, at);
            self.assess::<V>(g, at, beta, measures.then_some(features))?;
        }
        for slot in slots(self.open) {
            if let Some(answer) = self.probe::<V::Numbers>(g, table, slot, beta) {
                self.open ^= 1 << slot;
                self.take(g, slot, &answer, beta)?;
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn holdings<V: Lanes<Word = G::Word>>(&mut self, g: G, at: usize) {
        if in_batch::<V>(self.open, at) != 0 {
            let state = self.settled::<V>(g, at).state;
            for (slots, words) in self.holdings.iter_mut().zip(entry::holdings(g, &state)) {
                for (slots, word) in slots.iter_mut().zip(words).take(entry::length(g)) {
                    word.store(&mut slots.as_mut()[at..]);
                }
            }
        }
    }

    /// Prefetches the table bucket of each child that has no bound yet, so that it arrives while other work is done.
    #[inline(always)]
    fn prefetch(&mut self, g: G, table: Access<'_>) {
        for slot in slots(self.open) {
            let state = self.settled::<G::Word>(g, slot).state;
            self.places[slot] = table.place(entry::skyline(g, state.empty(g)));
            if Technique::Prefetch.is_on() {
                table.prefetch(g, self.places[slot]);
            }
        }
    }

    #[inline(always)]
    fn horizon<V: Lanes<Word = G::Word>>(&mut self, g: G, at: usize, beta: i32) -> ControlFlow<()> {
        let (open, settled) = (in_batch::<V>(self.open, at), self.settled::<V>(g, at));
        if open == 0 {
            return Continue(());
        }
        let (question, own_beta) =
            ((&settled.state, self.moves_left(beta)), own_beta(settled.turned, beta));
        let (answers, count) =
            static_bounds::by_horizon(g, question, own_beta, Numbers::from_flags(open));
        count.store(&mut self.obstacles.as_mut()[at..]);
        self.by.horizon |= answers.lanes.flags() << at;
        self.close(at, answers, settled.turned, beta)
    }

    /// Resets the children for a new `parent`, and puts each of its moves in a slot.
    #[inline(always)]
    fn deal(&mut self, g: G, parent: &Node<G::Word>) {
        let mut moves = parent.moves;
        (self.len, self.empty) = (moves.count() as usize, parent.state.empty(g));
        (self.open, self.deciding) = ((1 << self.len) - 1, 0);
        (self.by, self.found) = (ByRule::default(), Reason::none());
        for eight in 0..if g.size().width() <= 8 { 1 } else { self.len.div_ceil(8) } {
            for slot in 8 * eight..8 * eight + 8 {
                self.played.store(slot, moves.first());
                moves = moves.without_first();
            }
        }
    }

    /// Plays the moves of one SIMD vector of children and the forced moves after them, and bounds each by its empty cells.
    #[inline(always)]
    fn settle<V: Lanes<Word = G::Word>>(
        &mut self,
        g: G,
        at: usize,
        parent: &State<G::Word>,
        beta: i32,
    ) -> ControlFlow<()> {
        let played: V = self.played.load(at);
        let settled = forced::settle(g, State::splat(parent).after(g, played), played.some());
        self.state.mover.store(at, settled.state.mover);
        self.state.follower.store(at, settled.state.follower);
        self.state.mover_threats.store(at, settled.state.mover_threats);
        self.state.follower_threats.store(at, settled.state.follower_threats);
        self.moves.store(at, settled.moves);
        settled.turned.store(&mut self.turned.as_mut()[at..]);
        let answers = static_bounds::by_counting(g, &settled, own_beta(settled.turned, beta));
        self.by.counting |= answers.lanes.flags() << at & self.open;
        self.close(at, answers, settled.turned, beta)
    }

    #[inline(always)]
    fn follow_up<V: Lanes<Word = G::Word>>(
        &mut self,
        g: G,
        at: usize,
        beta: i32,
    ) -> ControlFlow<()> {
        let (open, settled) = (in_batch::<V>(self.open, at), self.settled::<V>(g, at));
        let (own_beta, lanes) = (own_beta(settled.turned, beta), Numbers::from_flags(open));
        if open != 0
            && let Some(answers) = static_bounds::by_follow_up(g, &settled.state, own_beta, lanes)
        {
            self.by.follow_up |= answers.lanes.flags() << at;
            self.close(at, answers, settled.turned, beta)?;
        }
        Continue(())
    }

    /// Applies the static rule for a player who can only win late to one SIMD vector of children, and computes network inputs.
    #[inline(always)]
    fn assess<V: Lanes<Word = G::Word>>(
        &mut self,
        g: G,
        at: usize,
        beta: i32,
        features: Option<&mut Features<G>>,
    ) -> ControlFlow<()> {
        let (open, settled) = (in_batch::<V>(self.open, at), self.settled::<V>(g, at));
        if open == 0 {
            return Continue(());
        }
        let (relevance, own_beta) =
            (Relevance::of(g, &settled.state), own_beta(settled.turned, beta));
        if self.moves_left(beta) > FEWEST_MOVES
            && let Some(answers) =
                static_bounds::by_waiting(g, &relevance, own_beta, Numbers::from_flags(open))
        {
            self.by.waiting |= answers.lanes.flags() << at;
            self.close(at, answers, settled.turned, beta)?;
        }
        if let Some(features) = features {
            let played = self.played.load(at);
            features.measure(g, at, played, beta, &settled, &relevance);
            let forced = V::splat(self.empty) ^ settled.state.empty(g) ^ played;
            let obstacles = Numbers::load(&self.obstacles.as_ref()[at..]);
            features.measure_horizon(at, self.moves_left(beta), obstacles, forced.counts());
        }
        Continue(())
    }

    /// Records the bounds that a static rule has proven for one SIMD vector of children. Returns `Break` if one reaches `beta`.
    #[inline(always)]
    fn close<N: Numbers>(
        &mut self,
        at: usize,
        RuleBounds { lanes, values }: RuleBounds<N>,
        turned: N,
        beta: i32,
    ) -> ControlFlow<()> {
        let (values, closed) =
            (turned.select(values, values.negate()), lanes.flags() << at & self.open);
        let slots = &mut self.values.as_mut()[at..];
        lanes.select(values, N::load(slots)).store(slots);
        self.open ^= closed;
        let deciding = !(values.less(N::number(beta)).flags() << at) & closed;
        self.deciding = deciding & deciding.wrapping_neg();
        if deciding != 0 { Break(()) } else { Continue(()) }
    }
}
