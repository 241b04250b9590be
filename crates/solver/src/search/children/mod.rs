//! Works on all children of a node at once, with one child in each lane of a SIMD vector.
//!
//! Each step is finished for all children before the next starts, and the first child that decides
//! the node is the one taken. So the width of the vector changes no result, no reason and no node count.

mod joining;
mod making;

use quatre_board::{Column, Geometry};

use super::slots::Boards;
use crate::isa::{Lanes, Numbers, Vectored};
use crate::rules::finding::Finding;
use crate::rules::forced::{Settled, State};
use crate::rules::node::Node;
use crate::rules::reason::Reason;
use crate::table::Access;
use crate::table::entry::{self, Words};
use crate::table::store::Place;

/// For each static rule, a set of bits that says which children the rule has answered.
#[derive(Clone, Copy, Default)]
struct ByRule {
    counting: u32,
    follow_up: u32,
    waiting: u32,
    horizon: u32,
}

/// The children of a node after their forced moves. Each child has an index, its *slot*, in all of the arrays.
#[repr(C)]
pub struct Children<G: Geometry> {
    state: State<Boards<G>>,
    played: Boards<G>,
    moves: Boards<G>,
    /// For each child, all ones if its forced moves have given the turn back to the parent's mover, and otherwise zero.
    turned: G::Slots<u64>,
    /// The bound on the score of each child that has been answered, from the side of the parent's mover.
    values: G::Slots<u64>,
    /// For each child, the number of lines that kept the horizon rule from answering it. The networks take it as an input.
    obstacles: G::Slots<u64>,
    /// Each child's stones and blocked lines, packed for comparison with table entries: for its mover, then for the other player.
    holdings: [Words<G::Slots<u64>>; 2],
    places: G::Slots<Place>,
    empty: G::Word,
    /// The reason of the child that causes a cutoff, or else the union of the children's reasons, without those of static rules.
    found: Reason<G::Word>,
    by: ByRule,
    len: usize,
    /// One bit for the child whose bound has made the search of the other children needless. It is zero until there is one.
    deciding: u32,
    /// One bit for each child that neither a static rule nor the table could answer when it was made.
    pub open: u32,
}

impl<G: Geometry> Default for Children<G> {
    fn default() -> Self {
        Children {
            state: Default::default(),
            played: Default::default(),
            moves: Default::default(),
            turned: Default::default(),
            values: Default::default(),
            obstacles: Default::default(),
            holdings: Default::default(),
            places: Default::default(),
            empty: Default::default(),
            found: Default::default(),
            by: Default::default(),
            len: 0,
            deciding: 0,
            open: 0,
        }
    }
}

impl<G: Geometry<Word: Vectored>> Children<G> {
    pub fn column(&self, g: G, slot: usize) -> Column {
        g.column_of(self.played.load(slot))
    }

    /// Returns the cell of the move whose bound has made the search of the other moves needless, if there is one.
    pub fn deciding_move(&self) -> Option<G::Word> {
        (self.deciding != 0).then(|| self.played.load(self.deciding.trailing_zeros() as usize))
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Tells whether the opponent of the parent's mover is to move in the child in `slot`, once its forced moves are played.
    #[inline(always)]
    pub fn is_opponents(&self, slot: usize) -> bool {
        self.turned[slot] == 0
    }

    /// Returns the score that the mover of the child in `slot` is asked to reach, when the parent's mover is asked for `beta`.
    #[inline(always)]
    pub fn beta(&self, slot: usize, beta: i32) -> i32 {
        own_beta(self.turned[slot], beta) as i32
    }

    #[inline(always)]
    pub fn node(&self, g: G, slot: usize) -> Node<G::Word> {
        let Settled { state, moves, .. } = self.settled::<G::Word>(g, slot);
        Node { state, moves, is_opponents: self.is_opponents(slot) }
    }

    /// Looks up the child in `slot` in the transposition table. `beta` is the score that the parent's mover is asked to reach.
    #[inline(always)]
    pub fn probe<N: Numbers>(
        &self,
        g: G,
        table: Access<'_>,
        slot: usize,
        beta: i32,
    ) -> Option<Finding<G::Word>> {
        let state = self.settled::<G::Word>(g, slot).state;
        table.find::<G, N>(
            g,
            (self.places[slot], entry::skyline(g, state.empty(g))),
            #[inline(always)]
            |player, word| self.holdings[player][word][slot],
            self.beta(slot, beta),
        )
    }

    /// Returns how many moves are left, in the children, to the player who needs a win, before a win comes too late for `beta`.
    #[inline(always)]
    fn moves_left(&self, beta: i32) -> i32 {
        let empty = quatre_board::Word::count(self.empty) as i32;
        if beta > 0 { (empty + 1) / 2 - beta } else { empty / 2 + beta }
    }

    /// Lists the first slot of each SIMD vector that is needed to cover all children.
    #[inline(always)]
    fn batches<V: Lanes>(&self, g: G) -> impl Iterator<Item = usize> + use<G, V> {
        let lanes = V::Numbers::LANES;
        let count = if g.size().width() <= lanes { 1 } else { self.len.div_ceil(lanes) };
        (0..count).map(move |batch| batch * lanes)
    }

    #[inline(always)]
    fn settled<V: Lanes<Word = G::Word>>(&self, g: G, at: usize) -> Settled<V> {
        let state = State {
            mover: g.on_board(self.state.mover.load(at)),
            follower: g.on_board(self.state.follower.load(at)),
            mover_threats: g.on_board(self.state.mover_threats.load(at)),
            follower_threats: g.on_board(self.state.follower_threats.load(at)),
        };
        Settled {
            state,
            moves: g.on_board(self.moves.load(at)),
            turned: Numbers::load(&self.turned.as_ref()[at..]),
        }
    }
}

/// Extracts from `slots`, which has a bit for each child, the bits of the vector of children that starts at slot `at`.
#[inline(always)]
fn in_batch<V: Lanes>(slots: u32, at: usize) -> u32 {
    (slots >> at) & ((1 << V::Numbers::LANES) - 1)
}

#[inline(always)]
fn own_beta<N: Numbers>(turned: N, beta: i32) -> N {
    turned.select(N::number(beta), N::number(1 - beta))
}
