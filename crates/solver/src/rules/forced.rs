//! Forced moves, played out without branching.

use quatre_board::{Bits, Geometry, lines};

use crate::isa::{Lanes, Numbers};

/// Stones and threats, in one lane or many. A threat is an empty cell that completes a line.
///
/// The mover has no playable threat: wins in one move are found before a search starts, and no
/// move that allows one is ever played.
#[derive(Clone, Copy, Debug, Default)]
pub struct State<B> {
    pub mover: B,
    pub follower: B,
    pub mover_threats: B,
    pub follower_threats: B,
}

impl<B: Bits> State<B> {
    /// The state with these stones.
    #[inline(always)]
    pub fn new<G: Geometry<Word = B::Word>>(g: G, mover: B, follower: B) -> Self {
        let empty = g.without(mover | follower);
        State {
            mover,
            follower,
            mover_threats: lines::threats(g, mover, empty),
            follower_threats: lines::threats(g, follower, empty),
        }
    }

    /// The cells without a stone.
    #[inline(always)]
    pub fn empty<G: Geometry<Word = B::Word>>(&self, g: G) -> B {
        g.without(self.mover | self.follower)
    }

    /// The prover's stones and the opponent's, where the mask says in which lanes the follower is the prover.
    #[inline(always)]
    pub fn sides(&self, is_followers: B) -> (B, B) {
        let own = is_followers.select(self.follower, self.mover);
        (own, own ^ self.mover ^ self.follower)
    }

    /// The same state in every lane.
    #[inline(always)]
    pub fn splat(state: &State<B::Word>) -> Self {
        State {
            mover: B::splat(state.mover),
            follower: B::splat(state.follower),
            mover_threats: B::splat(state.mover_threats),
            follower_threats: B::splat(state.follower_threats),
        }
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    pub fn safe_moves<G: Geometry<Word = B::Word>>(&self, g: G) -> B {
        lines::safe_moves(lines::playable(self.empty(g)), self.follower_threats)
    }

    /// The state after the mover takes `cell`.
    #[inline(always)]
    pub fn after<G: Geometry<Word = B::Word>>(&self, g: G, cell: B) -> Self {
        let stones = g.on_board(self.mover | cell);
        State {
            mover: self.follower,
            follower: stones,
            mover_threats: self.follower_threats & !cell,
            follower_threats: lines::threats(g, stones, self.empty(g) ^ cell),
        }
    }
}

/// Positions in which the mover has a choice of safe moves, or none at all.
#[derive(Clone, Copy)]
pub struct Settled<V: Lanes> {
    pub state: State<V>,
    /// The safe moves: at least two, or none.
    pub moves: V,
    /// The mask of the lanes in which the turn passed an odd number of times.
    pub turned: V::Numbers,
}

/// Plays the only safe move for as long as there is exactly one, in the `active` lanes.
#[inline(always)]
pub fn settle<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    mut state: State<V>,
    active: V,
) -> Settled<V> {
    let mut turned = V::Numbers::empty();
    loop {
        let moves = state.safe_moves(g) & active;
        let forced = moves.some() & moves.without_first().none();
        if forced.low().flags() == 0 {
            return Settled { state, moves, turned };
        }
        let next = state.after(g, moves);
        state = State {
            mover: forced.select(next.mover, state.mover),
            follower: forced.select(next.follower, state.follower),
            mover_threats: forced.select(next.mover_threats, state.mover_threats),
            follower_threats: forced.select(next.follower_threats, state.follower_threats),
        };
        turned = turned ^ forced.low();
    }
}

impl<V: Lanes> Settled<V> {
    /// The mover's lower and upper bound, from how soon a game could end.
    ///
    /// Without a safe move the mover loses in two plies, or the board is full. With one, the
    /// mover wins in three at the earliest and loses in four.
    #[inline(always)]
    pub fn bounds<G: Geometry<Word = V::Word>>(&self, g: G) -> (V::Numbers, V::Numbers) {
        let (empty, stuck) = (self.state.empty(g).counts(), self.moves.none().low());
        let loss = (empty >> 1).negate();
        let lower = stuck.select(loss, loss.plus(V::Numbers::number(1)));
        (lower, stuck.select(loss, empty.minus(V::Numbers::number(1)) >> 1))
    }
}
