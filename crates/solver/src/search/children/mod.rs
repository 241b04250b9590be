//! All children of a node at once, a vector of them at a time.
//!
//! Each step is finished for all children before the next starts, and the first child that decides
//! the node is the one taken. So the width of the vector changes no result, no reason and no node count.

mod joining;
mod making;

use quatre_board::{Column, Geometry};

use super::slots::Boards;
use crate::isa::{Lanes, Numbers, Vectored};
use crate::rules::answer::Answer;
use crate::rules::forced::{Settled, State};
use crate::rules::node::Node;
use crate::rules::reason::Reason;
use crate::table::Access;
use crate::table::entry::{self, Words};
use crate::table::store::Place;

/// The static rules, each with a bit for every child that it has answered.
#[derive(Clone, Copy, Default)]
struct ByRule {
    counting: u32,
    follow_up: u32,
    waiting: u32,
    horizon: u32,
}

/// A node's children after their forced moves, one to a slot.
#[repr(C)]
pub struct Children<G: Geometry> {
    state: State<Boards<G>>,
    played: Boards<G>,
    moves: Boards<G>,
    /// Set where the parent's player is to move again.
    turned: G::Slots<u64>,
    /// The bound of each child that has its answer, from the parent's side.
    values: G::Slots<u64>,
    /// What keeps the horizon from answering each child.
    obstacles: G::Slots<u64>,
    /// What the table compares its entries with.
    holdings: [Words<G::Slots<u64>>; 2],
    places: G::Slots<Place>,
    /// The parent's empty cells.
    empty: G::Word,
    /// The reason of the child that decides, or else those of all that fail, unless a rule has answered them.
    found: Reason<G::Word>,
    by: ByRule,
    len: usize,
    /// The bit of the child that reaches the parent's `beta`, if one is known to.
    deciding: u32,
    /// One bit for each child that had no answer when it was made.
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
    /// The move that leads to a child.
    pub fn column(&self, g: G, slot: usize) -> Column {
        g.column_of(self.played.load(slot))
    }

    /// The move to the child that has decided the node, if one has.
    pub fn deciding_move(&self) -> Option<G::Word> {
        (self.deciding != 0).then(|| self.played.load(self.deciding.trailing_zeros() as usize))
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

    /// What a child's mover is asked to reach, when the parent's is asked for `beta`.
    #[inline(always)]
    pub fn beta(&self, slot: usize, beta: i32) -> i32 {
        own_beta(self.turned[slot], beta) as i32
    }

    /// An open child.
    #[inline(always)]
    pub fn node(&self, g: G, slot: usize) -> Node<G::Word> {
        let Settled { state, moves, .. } = self.settled::<G::Word>(g, slot);
        Node { state, moves, is_opponents: self.is_opponents(slot) }
    }

    /// What the table says of an open child, whose parent is asked for `beta`.
    #[inline(always)]
    pub fn probe<N: Numbers>(
        &self,
        g: G,
        table: Access<'_>,
        slot: usize,
        beta: i32,
    ) -> Option<Answer<G::Word>> {
        let state = self.settled::<G::Word>(g, slot).state;
        table.find::<G, N>(
            g,
            (self.places[slot], entry::skyline(g, state.empty(g))),
            #[inline(always)]
            |player, word| self.holdings[player][word][slot],
            self.beta(slot, beta),
        )
    }

    /// The most moves that the player who must win has, in the children in which that player is to move.
    #[inline(always)]
    fn moves_left(&self, beta: i32) -> i32 {
        let empty = quatre_board::Word::count(self.empty) as i32;
        if beta > 0 { (empty + 1) / 2 - beta } else { empty / 2 + beta }
    }

    /// The first slot of each vector of children.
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

/// The bits of `slots` for the vector that starts `at` this one.
#[inline(always)]
fn in_batch<V: Lanes>(slots: u32, at: usize) -> u32 {
    (slots >> at) & ((1 << V::Numbers::LANES) - 1)
}

#[inline(always)]
fn own_beta<N: Numbers>(turned: N, beta: i32) -> N {
    turned.select(N::number(beta), N::number(1 - beta))
}
