//! Making all children of a node at once, a vector of them at a time.
//!
//! Each step is finished for all children before the next starts, and the first child that decides
//! the node is the one taken. So the width of the vector changes no result and no node count.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::board::{Geometry, Word};
use crate::search::Bounds;
use crate::solver::isa::Lanes;
use crate::solver::isa::{Cpu, Vectored};
use crate::solver::ordering::Features;
use crate::solver::rules::forced::{self, Settled, State};
use crate::solver::rules::node::{self, Assessment, Node};
use crate::solver::rules::relevance::{self, Relevance};
use crate::solver::table::{Access, INFINITY, Key};
use crate::solver::technique::Technique;

type Words<G> = <G as Geometry>::Slots<<G as Geometry>::Word>;

/// A node's children after their forced moves, one to a slot. Bounds are from the parent's side.
pub struct Children<G: Geometry> {
    len: usize,
    played: Words<G>,
    state: State<Words<G>>,
    moves: Words<G>,
    /// Set where the parent's player is to move again.
    turned: Words<G>,
    lower: Words<G>,
    upper: Words<G>,
    keys: G::Slots<Key>,
    /// One bit for each child that could still reach `beta`.
    pub open: u32,
    /// The highest upper bound of the other children.
    pub best: i32,
}

impl<G: Geometry<Word: Vectored>> Children<G> {
    /// No children yet.
    #[inline(always)]
    pub fn new() -> Self {
        Children {
            len: 0,
            played: Default::default(),
            state: Default::default(),
            moves: Default::default(),
            turned: Default::default(),
            lower: Default::default(),
            upper: Default::default(),
            keys: Default::default(),
            open: 0,
            best: -INFINITY,
        }
    }

    /// Makes the children of `parent`. Breaks with a score of `beta` or more if one is at hand.
    #[inline(always)]
    pub fn make<C: Cpu>(
        &mut self,
        g: G,
        table: Access<'_, C>,
        parent: &Node<G::Word>,
        beta: i32,
        features: &mut Features<G>,
    ) -> ControlFlow<i32> {
        self.settle::<<G::Word as Vectored>::On<C>>(g, parent, beta)?;
        if self.open != 0 {
            self.assess::<C, <G::Word as Vectored>::On<C>>(g, table, beta, features)?;
        }
        for slot in slots(self.open) {
            let mut bounds = self.bounds(slot);
            if Technique::ProbeChildren.is_on() {
                bounds = bounds.and(table.probe(self.keys[slot]).flipped(self.is_opponents(slot)));
            }
            let (lower, upper) = (bounds.lower.value(), bounds.upper.value());
            if lower >= beta {
                return Break(lower);
            }
            self.upper[slot] = Lanes::number(upper);
            self.lower[slot] = Lanes::number(lower);
            self.open ^= u32::from(upper < beta) << slot;
        }
        for slot in 0..g.size().width() {
            let is_closed = (slot < self.len) & (self.open >> slot & 1 == 0);
            self.best =
                self.best.max(if is_closed { node::number(self.upper[slot]) } else { -INFINITY });
        }
        Continue(())
    }

    /// Plays each move and the forced moves after it.
    #[inline(always)]
    fn settle<V: Lanes<Word = G::Word>>(
        &mut self,
        g: G,
        parent: &Node<G::Word>,
        beta: i32,
    ) -> ControlFlow<i32> {
        let state = State {
            mover: V::splat(parent.state.mover),
            follower: V::splat(parent.state.follower),
            mover_threats: V::splat(parent.state.mover_threats),
            follower_threats: V::splat(parent.state.follower_threats),
        };
        let mut moves = parent.moves;
        self.len = moves.count() as usize;
        for at in self.batches::<V>(g) {
            let played = V::deal(&mut moves);
            let settled = forced::settle(g, state.after(g, played), played.some());
            played.store(&mut self.played.as_mut()[at..]);
            settled.state.mover.store(&mut self.state.mover.as_mut()[at..]);
            settled.state.follower.store(&mut self.state.follower.as_mut()[at..]);
            settled.state.mover_threats.store(&mut self.state.mover_threats.as_mut()[at..]);
            settled.state.follower_threats.store(&mut self.state.follower_threats.as_mut()[at..]);
            settled.moves.store(&mut self.moves.as_mut()[at..]);
            settled.turned.store(&mut self.turned.as_mut()[at..]);
            self.bound(at, settled.bounds(g), settled.turned, beta)?;
        }
        Continue(())
    }

    /// Finds each child's key, static bounds and features. The table's buckets arrive meanwhile.
    #[inline(always)]
    fn assess<C: Cpu, V: Lanes<Word = G::Word>>(
        &mut self,
        g: G,
        table: Access<'_, C>,
        beta: i32,
        features: &mut Features<G>,
    ) -> ControlFlow<i32> {
        let open = std::mem::take(&mut self.open);
        for at in self.batches::<V>(g) {
            let settled = Settled {
                state: State {
                    mover: V::load(&self.state.mover.as_ref()[at..]),
                    follower: V::load(&self.state.follower.as_ref()[at..]),
                    mover_threats: V::load(&self.state.mover_threats.as_ref()[at..]),
                    follower_threats: V::load(&self.state.follower_threats.as_ref()[at..]),
                },
                moves: V::load(&self.moves.as_ref()[at..]),
                turned: V::load(&self.turned.as_ref()[at..]),
            };
            let relevance = Relevance::of(g, &settled.state);
            let (head, rest) = relevance::key(g, &settled.state, &relevance);
            let (mut heads, mut rests) = ([0; 8], [0; 8]);
            head.store_low(&mut heads);
            rest.store_low(&mut rests);
            for lane in slots((open >> at) & ((1 << V::LANES) - 1)) {
                self.keys[at + lane] = Key::new(heads[lane & 7], rests[lane & 7]);
                if Technique::Prefetch.is_on() {
                    table.prefetch(self.keys[at + lane]);
                }
            }
            let assessment = Assessment::of(g, &settled, relevance);
            assessment.moves.store(&mut self.moves.as_mut()[at..]);
            self.bound(at, (assessment.lower, assessment.upper), settled.turned, beta)?;
            let played = V::load(&self.played.as_ref()[at..]);
            features.measure(g, at, played, beta, &settled, &assessment);
        }
        Continue(())
    }

    /// Records a batch's bounds, given from each child's own side.
    #[inline(always)]
    fn bound<V: Lanes<Word = G::Word>>(
        &mut self,
        at: usize,
        (lower, upper): (V, V),
        turned: V,
        beta: i32,
    ) -> ControlFlow<i32> {
        let (lower, upper) =
            (turned.select(lower, upper.negate()), turned.select(upper, lower.negate()));
        lower.store(&mut self.lower.as_mut()[at..]);
        upper.store(&mut self.upper.as_mut()[at..]);
        let (real, below_beta) = ((1 << self.len) - 1, V::number(beta - 1));
        let cutting = below_beta.less(lower).flags() << at & real;
        if cutting != 0 {
            return Break(node::number(self.lower[cutting.trailing_zeros() as usize]));
        }
        self.open |= below_beta.less(upper).flags() << at & real;
        Continue(())
    }

    /// The first slot of each vector of children.
    #[inline(always)]
    fn batches<V: Lanes>(&self, g: G) -> impl Iterator<Item = usize> + use<G, V> {
        let count = if g.size().width() <= V::LANES { 1 } else { self.len.div_ceil(V::LANES) };
        (0..count).map(|batch| batch * V::LANES)
    }

    #[inline(always)]
    fn bounds(&self, slot: usize) -> Bounds {
        Bounds::between(node::number(self.lower[slot]), node::number(self.upper[slot]))
    }

    /// Whether the parent's opponent is to move in a child.
    #[inline(always)]
    pub fn is_opponents(&self, slot: usize) -> bool {
        self.turned[slot] == G::Word::ZERO
    }

    /// A child, with bounds from its own side.
    #[inline(always)]
    pub fn node(&self, slot: usize) -> Node<G::Word> {
        Node {
            state: State {
                mover: self.state.mover[slot],
                follower: self.state.follower[slot],
                mover_threats: self.state.mover_threats[slot],
                follower_threats: self.state.follower_threats[slot],
            },
            moves: self.moves[slot],
            key: self.keys[slot],
            bounds: self.bounds(slot).flipped(self.is_opponents(slot)),
            is_opponents: self.is_opponents(slot),
        }
    }
}

/// The indices of the set bits, from the lowest.
#[inline(always)]
pub fn slots(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        slot
    })
}
