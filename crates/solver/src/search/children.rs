//! Making all children of a node at once, a vector of them at a time.
//!
//! Each step is finished for all children before the next starts, and the first child that decides
//! the node is the one taken. So the width of the vector changes no result and no node count.

use std::ops::ControlFlow::{self, Break, Continue};

use quatre_board::{Bits, Column, Geometry, Word};

use super::slots::{Boards, slots};
use crate::isa::{Cpu, Lanes, Numbers, Vectored};
use crate::ordering::Features;
use crate::rules::forced::{self, Settled, State};
use crate::rules::node::Node;
use crate::rules::relevance::{self, Relevance};
use crate::rules::static_bounds;
use crate::table::{Access, INFINITY, Key};
use crate::technique::Technique;
use crate::terms::Bounds;

/// A node's children after their forced moves, one to a slot. Bounds are from each child's own side.
#[repr(C)]
pub struct Children<G: Geometry> {
    state: State<Boards<G>>,
    played: Boards<G>,
    moves: Boards<G>,
    /// Set where the parent's player is to move again.
    turned: G::Slots<u64>,
    lower: G::Slots<u64>,
    upper: G::Slots<u64>,
    keys: G::Slots<Key>,
    len: usize,
    /// One bit for each child that could still reach `beta`.
    pub open: u32,
    /// The highest upper bound of the other children, from the parent's side.
    pub best: i32,
}

impl<G: Geometry> Default for Children<G> {
    fn default() -> Self {
        Children {
            state: Default::default(),
            played: Default::default(),
            moves: Default::default(),
            turned: Default::default(),
            lower: Default::default(),
            upper: Default::default(),
            keys: Default::default(),
            len: 0,
            open: 0,
            best: 0,
        }
    }
}

impl<G: Geometry<Word: Vectored>> Children<G> {
    /// Makes the children of `parent`, and their `features` if at least `choice` are open. Breaks
    /// with a score of `beta` or more if one is at hand.
    #[inline(always)]
    pub fn make<C: Cpu>(
        &mut self,
        (g, cpu): (G, C),
        table: Access<'_>,
        parent: &Node<G::Word>,
        beta: i32,
        (features, choice): (&mut Features<G>, u32),
    ) -> ControlFlow<i32> {
        cpu.run(
            #[inline(always)]
            move || {
                self.make_with::<<G::Word as Vectored>::On<C>>(
                    g,
                    table.for_words::<G::Word>(),
                    parent,
                    beta,
                    (features, choice),
                )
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
    ) -> ControlFlow<i32> {
        self.deal(g, parent.moves);
        for at in self.batches::<V>(g) {
            self.settle::<V>(g, at, &parent.state, beta)?;
        }
        for at in self.batches::<V>(g) {
            if self.has_open::<V>(at) {
                let (settled, (lower, upper)) = (self.settled::<V>(at), self.bounds::<V>(at));
                let own_beta = own_beta(settled.turned, beta);
                let lowered = static_bounds::by_follow_up(g, &settled, Some(own_beta), upper);
                self.bound(
                    at,
                    (lower, is_open((lower, upper), own_beta).select(lowered, upper)),
                    settled.turned,
                    beta,
                )?;
            }
        }
        let features = (self.open.count_ones() >= choice).then_some(features);
        self.assess::<V>(g, table, beta, features)?;
        for slot in slots(if Technique::ProbeChildren.is_on() { self.open } else { 0 }) {
            let own = self.own_bounds(slot).and(table.probe(&self.keys[slot]));
            let bounds = own.flipped(self.is_opponents(slot));
            if bounds.lower.value() >= beta {
                return Break(bounds.lower.value());
            }
            (self.lower[slot], self.upper[slot]) =
                (Numbers::number(own.lower.value()), Numbers::number(own.upper.value()));
            self.open ^= u32::from(bounds.upper.value() < beta) << slot;
        }
        self.best = -INFINITY;
        for slot in slots(!self.open & ((1 << self.len) - 1)) {
            self.best =
                self.best.max(self.own_bounds(slot).flipped(self.is_opponents(slot)).upper.value());
        }
        Continue(())
    }

    /// Gives each of `moves` a slot.
    #[inline(always)]
    fn deal(&mut self, g: G, mut moves: G::Word) {
        self.len = moves.count() as usize;
        self.open = (1 << self.len) - 1;
        for eight in 0..if g.size().width() <= 8 { 1 } else { self.len.div_ceil(8) } {
            for slot in 8 * eight..8 * eight + 8 {
                self.played.store(slot, moves.first());
                moves = moves.without_first();
            }
        }
    }

    /// Plays each move and the forced moves after it.
    #[inline(always)]
    fn settle<V: Lanes<Word = G::Word>>(
        &mut self,
        g: G,
        at: usize,
        parent: &State<G::Word>,
        beta: i32,
    ) -> ControlFlow<i32> {
        let state = State {
            mover: V::splat(parent.mover),
            follower: V::splat(parent.follower),
            mover_threats: V::splat(parent.mover_threats),
            follower_threats: V::splat(parent.follower_threats),
        };
        let played: V = self.played.load(at);
        let settled = forced::settle(g, state.after(g, played), played.some());
        self.state.mover.store(at, settled.state.mover);
        self.state.follower.store(at, settled.state.follower);
        self.state.mover_threats.store(at, settled.state.mover_threats);
        self.state.follower_threats.store(at, settled.state.follower_threats);
        self.moves.store(at, settled.moves);
        settled.turned.store(&mut self.turned.as_mut()[at..]);
        self.bound(at, settled.bounds(g), settled.turned, beta)
    }

    /// Finds each child's key, and the bounds that rest on what still matters in it. The table's
    /// buckets arrive while the features are measured.
    #[inline(always)]
    fn assess<V: Lanes<Word = G::Word>>(
        &mut self,
        g: G,
        table: Access<'_>,
        beta: i32,
        mut features: Option<&mut Features<G>>,
    ) -> ControlFlow<i32> {
        for at in self.batches::<V>(g) {
            if !self.has_open::<V>(at) {
                continue;
            }
            let settled = self.settled::<V>(at);
            let relevance = Relevance::of(g, &settled.state);
            let (ours, theirs) = relevance::key(g, &settled.state, &relevance);
            let mut words = [[0; 8]; 5];
            let parts = [
                ours.low(),
                ours.high(),
                theirs.low(),
                theirs.high(),
                settled.state.empty(g).counts(),
            ];
            parts.into_iter().zip(&mut words).for_each(|(part, words)| part.store(words));
            for lane in slots((self.open >> at) & ((1 << V::Numbers::LANES) - 1)) {
                let word = |part: usize| words[part][lane & 7];
                self.keys[at + lane] = Key::new(
                    G::Word::join(word(0), word(1)),
                    G::Word::join(word(2), word(3)),
                    word(4),
                );
                if Technique::Prefetch.is_on() {
                    table.prefetch(&self.keys[at + lane]);
                }
            }
            self.moves.store(at, relevance.distinct(settled.moves));

            let (before, own_beta) = (self.bounds::<V>(at), own_beta(settled.turned, beta));
            let is_open = is_open(before, own_beta);
            let (lower, upper) =
                static_bounds::by_waiting(g, &settled, &relevance, Some(own_beta), before);
            self.bound(
                at,
                (is_open.select(lower, before.0), is_open.select(upper, before.1)),
                settled.turned,
                beta,
            )?;
            if let Some(features) = &mut features {
                features.measure(g, at, self.played.load(at), beta, &settled, &relevance);
            }
        }
        Continue(())
    }

    /// Records a batch's bounds, and closes the children that cannot reach `beta`.
    #[inline(always)]
    fn bound<N: Numbers>(
        &mut self,
        at: usize,
        (lower, upper): (N, N),
        turned: N,
        beta: i32,
    ) -> ControlFlow<i32> {
        lower.store(&mut self.lower.as_mut()[at..]);
        upper.store(&mut self.upper.as_mut()[at..]);
        let own_beta = own_beta(turned, beta);
        let (reaches, fails) = (!lower.less(own_beta), upper.less(own_beta));
        let cutting = turned.select(reaches, fails).flags() << at & self.open;
        if cutting != 0 {
            let slot = cutting.trailing_zeros() as usize;
            return Break(self.own_bounds(slot).flipped(self.is_opponents(slot)).lower.value());
        }
        self.open &= !((reaches | fails).flags() << at);
        Continue(())
    }

    /// The first slot of each vector of children.
    #[inline(always)]
    fn batches<V: Lanes>(&self, g: G) -> impl Iterator<Item = usize> + use<G, V> {
        let lanes = V::Numbers::LANES;
        let count = if g.size().width() <= lanes { 1 } else { self.len.div_ceil(lanes) };
        (0..count).map(move |batch| batch * lanes)
    }

    #[inline(always)]
    fn has_open<V: Lanes>(&self, at: usize) -> bool {
        (self.open >> at) & ((1 << V::Numbers::LANES) - 1) != 0
    }

    #[inline(always)]
    fn settled<V: Lanes<Word = G::Word>>(&self, at: usize) -> Settled<V> {
        let state = State {
            mover: self.state.mover.load(at),
            follower: self.state.follower.load(at),
            mover_threats: self.state.mover_threats.load(at),
            follower_threats: self.state.follower_threats.load(at),
        };
        Settled {
            state,
            moves: self.moves.load(at),
            turned: Numbers::load(&self.turned.as_ref()[at..]),
        }
    }

    #[inline(always)]
    fn bounds<V: Lanes>(&self, at: usize) -> (V::Numbers, V::Numbers) {
        (Numbers::load(&self.lower.as_ref()[at..]), Numbers::load(&self.upper.as_ref()[at..]))
    }

    #[inline(always)]
    fn own_bounds(&self, slot: usize) -> Bounds {
        Bounds::between(self.lower[slot] as i32, self.upper[slot] as i32)
    }

    /// The move that leads to a child.
    pub fn column(&self, g: G, slot: usize) -> Column {
        g.column_of(self.played.load(slot))
    }

    /// How many children there are.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Whether the parent's opponent is to move in a child.
    #[inline(always)]
    pub fn is_opponents(&self, slot: usize) -> bool {
        self.turned[slot] == 0
    }

    /// An open child.
    #[inline(always)]
    pub fn node(&self, slot: usize) -> Node<G::Word> {
        let Settled { state, moves, .. } = self.settled::<G::Word>(slot);
        Node {
            state,
            moves,
            key: self.keys[slot],
            bounds: self.own_bounds(slot),
            is_opponents: self.is_opponents(slot),
        }
    }
}

/// What each child's mover is asked to reach, when the parent's is asked for `beta`.
#[inline(always)]
fn own_beta<N: Numbers>(turned: N, beta: i32) -> N {
    turned.select(N::number(beta), N::number(1 - beta))
}

/// The mask of the children whose bounds do not answer. The others keep theirs, so that it makes no
/// difference which children share a vector.
#[inline(always)]
fn is_open<N: Numbers>((lower, upper): (N, N), own_beta: N) -> N {
    lower.less(own_beta) & !upper.less(own_beta)
}
