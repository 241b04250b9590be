use quatre_board::{Bits, Geometry, lines};

use crate::isa::{Lanes, Numbers};

/// The stones and threats of both players, for one position or a vector of them. A threat is an empty cell that completes a line.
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

    #[inline(always)]
    pub fn empty<G: Geometry<Word = B::Word>>(&self, g: G) -> B {
        g.without(self.mover | self.follower)
    }

    /// Returns the stones of the prover, whose bound is being shown, and then the opponent's. The prover is the player who has
    /// just moved in the lanes of the mask `is_followers`, and elsewhere the player to move.
    #[inline(always)]
    pub fn sides(&self, is_followers: B) -> (B, B) {
        let own = is_followers.select(self.follower, self.mover);
        (own, own ^ self.mover ^ self.follower)
    }

    #[inline(always)]
    pub fn splat(state: &State<B::Word>) -> Self {
        State {
            mover: B::splat(state.mover),
            follower: B::splat(state.follower),
            mover_threats: B::splat(state.mover_threats),
            follower_threats: B::splat(state.follower_threats),
        }
    }

    /// Returns the moves after which the opponent cannot win at once.
    #[inline(always)]
    pub fn safe_moves<G: Geometry<Word = B::Word>>(&self, g: G) -> B {
        lines::safe_moves(g, lines::playable(g, self.empty(g)), self.follower_threats)
    }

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

impl State<u128> {
    /// Returns the same position in 64 bits, for a board whose layout fits in them.
    #[inline(always)]
    pub fn truncated(self) -> State<u64> {
        State {
            mover: self.mover as u64,
            follower: self.follower as u64,
            mover_threats: self.mover_threats as u64,
            follower_threats: self.follower_threats as u64,
        }
    }
}

/// Positions whose forced moves have been played out, so that the mover has either a choice of safe moves or none at all.
#[derive(Clone, Copy)]
pub struct Settled<V: Lanes> {
    pub state: State<V>,
    /// The moves that do not let the opponent win at once. There are at least two, or none.
    pub moves: V,
    /// A mask of the lanes in which an odd number of forced moves was played, so that the other player is now to move.
    pub turned: V::Numbers,
}

/// Plays out the forced moves in the `active` lanes. A move is forced if it is the only one that does not lose at once.
///
/// The format of packed books rests on exactly this rule, so a stronger one must be a function of its own.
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
    /// Returns a lower and an upper bound on the mover's score, from how soon the game could end.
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
