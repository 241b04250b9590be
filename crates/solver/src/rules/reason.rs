//! Why a bound holds: the little of a position that its proof has used.
//!
//! The *prover* is the player whose lower bound is shown. A reason *covers* each position with the same
//! empty cells in which the prover has its `stones`, and the opponent cannot complete its `dead` lines. The
//! colour of every other stone is free.
//!
//! What is proven is the worst such case: the prover has only these stones, and the opponent has all
//! filled cells, but may not use these lines. More stones for the prover, or fewer lines for the opponent,
//! cannot lower the prover's score, so the bound holds wherever the reason covers.
//!
//! This is Matthew Ginsberg's partition search (1996). In the diagrams `x` is to move, `o` is the follower,
//! `?` is a stone of any colour, and capitals are threats.

use std::ops::{BitOr, BitOrAssign};

use quatre_board::{Bits, Geometry, Word, each, lines, unrolled};

use super::forced::State;
use crate::technique::Clause;

/// A reason, in one lane or many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reason<B> {
    pub stones: B,
    /// The starts of the lines, by direction. Each has an empty cell.
    pub dead: [B; 4],
    /// The playable cells that the prover's strategy may take. It leaves the others to the opponent, which is
    /// what a [passive pair](super::pairs) needs to know.
    pub takes: B,
}

/// The cells that are not `empty`. For a [part](super::parts), all cells outside it are among them.
#[inline(always)]
pub fn filled<G: Geometry, B: Bits<Word = G::Word>>(g: G, empty: B) -> B {
    B::splat(g.whole()) ^ empty
}

/// The lines in `cells` that have an empty cell, and that the owner of `stones` cannot complete.
#[inline(always)]
pub fn blocked<G: Geometry, B: Bits<Word = G::Word>>(
    g: G,
    cells: B,
    (stones, empty): (B, B),
) -> [B; 4] {
    let (blockers, mut found) = (filled(g, empty) & !stones, [B::empty(); 4]);
    unrolled!((starts, step) in found.iter_mut().zip(lines::directions(g)) => {
        *starts = lines::within(g, cells, step)
            & lines::through(g, blockers, step)
            & lines::through(g, empty, step);
    });
    found
}

/// The starts of the lines that pass through exactly one of `cells`.
#[inline(always)]
fn through_one<G: Geometry, B: Bits>(g: G, cells: B, step: u32) -> B {
    let next = cells >> step;
    let (odd, both) = (cells ^ next, cells & next);
    let one = (odd ^ (odd >> (2 * step))) & !(both | (both >> (2 * step)));
    match g.size().connect() {
        4 => one,
        _ => {
            let two = next | (next >> step);
            cells.select(!(two | (two >> (2 * step))), one >> step)
        }
    }
}

impl<B: Bits> Reason<B> {
    /// It asks for nothing.
    #[inline(always)]
    pub fn none() -> Self {
        Reason { stones: B::empty(), dead: [B::empty(); 4], takes: B::empty() }
    }

    /// All that can still matter in `state`, for a bound that comes without a proof. The follower is the
    /// prover in the lanes of the mask `is_followers`.
    #[inline(always)]
    pub fn whole<G: Geometry<Word = B::Word>>(g: G, state: &State<B>, is_followers: B) -> Self {
        let (own, theirs) = state.sides(is_followers);
        let empty = state.empty(g);
        let mut stones = B::empty();
        unrolled!(step in lines::directions(g) => {
            let open = lines::within(g, own | empty, step) & lines::through(g, empty, step);
            stones = stones | (lines::cells_of(g, open, step) & own);
        });
        Reason { stones, dead: blocked(g, B::splat(g.whole()), (theirs, empty)), takes: empty }
    }

    /// Why the opponent, who is to move, cannot win at once.
    ///
    /// ```text
    ///   ? ? ? .       A line with one playable cell and no other empty one would win, so it is dead.
    /// ```
    #[inline(always)]
    pub fn no_win_in_one<G: Geometry<Word = B::Word>>(g: G, empty: B) -> Self {
        let (playable, mut reason) = (lines::playable(empty), Self::none());
        let usable = filled(g, empty) | playable;
        unrolled!((dead, step) in reason.dead.iter_mut().zip(lines::directions(g)) => {
            *dead = lines::within(g, usable, step);
            // A column has only one playable cell.
            *dead = *dead
                & match step {
                    lines::UP => playable >> (g.size().connect() as u32 - 1),
                    _ => through_one(g, playable, step),
                };
        });
        Clause::NoWinInOne.keep(reason, Self::none())
    }

    /// The same, with the stones of these `threats` of the prover's, who has `own`: one line for each.
    #[inline(always)]
    pub fn with_threats<G: Geometry<Word = B::Word>>(
        mut self,
        g: G,
        own: B,
        mut threats: B,
    ) -> Self {
        self.takes = self.takes | Clause::TakesThreats.keep(threats, B::empty());
        unrolled!(step in lines::directions(g) => {
            let starts = lines::within(g, own | threats, step) & through_one(g, threats, step);
            let cells = lines::cells_of(g, starts, step);
            (self.stones, threats) = (self.stones | (cells & own), threats & !cells);
        });
        self
    }

    /// The follower's threats that make the mover's other moves unsafe.
    ///
    /// ```text
    ///   O           Where nothing must be blocked, each threat above a playable cell forbids that
    ///   .   O       cell. One playable threat forbids all other moves, and the block too if another
    ///   ? ? ? ?     is above it. Two playable threats forbid every move.
    /// ```
    #[inline(always)]
    pub fn forbidding<G: Geometry<Word = B::Word>>(g: G, state: &State<B>) -> B {
        let (playable, threats) = (lines::playable(state.empty(g)), state.follower_threats);
        let blocks = playable & threats;
        let (first, second) = (blocks.first(), blocks.without_first().first());
        let under = blocks.none().select(playable, first & second.none());
        Clause::Forbidding.keep(first | second | ((under << 1) & threats), B::empty())
    }

    /// The follower's reason for which the mover has nothing better than a safe move.
    #[inline(always)]
    pub fn only_safe_moves<G: Geometry<Word = B::Word>>(g: G, state: &State<B>) -> Self {
        Self::no_win_in_one(g, state.empty(g)).with_threats(
            g,
            state.follower,
            Self::forbidding(g, state),
        )
    }

    /// The reason as it stood before the prover `played` these stones, which provide for the lines through
    /// them. Those that it needs stay in `stones` until it is [`trimmed`](Self::trimmed).
    #[inline(always)]
    pub fn before<G: Geometry<Word = B::Word>>(mut self, g: G, played: B) -> Self {
        self.takes = self.takes | Clause::TakesMoves.keep(played, B::empty());
        unrolled!((dead, step) in self.dead.iter_mut().zip(lines::directions(g)) => {
            *dead = *dead & !lines::through(g, played, step);
        });
        self
    }

    /// The same without what it says of later positions than the one with these `empty` cells.
    #[inline(always)]
    pub fn trimmed(self, empty: B) -> Self {
        Reason { stones: self.stones & !empty, takes: self.takes & lines::playable(empty), ..self }
    }

    /// The same in the lanes of `mask`, and nothing in the others.
    #[inline(always)]
    pub fn only(self, mask: B) -> Self {
        let Reason { stones, dead: [a, b, c, d], takes } = self;
        let dead = [a & mask, b & mask, c & mask, d & mask];
        Reason { stones: stones & mask, dead, takes: takes & mask }
    }
}

impl<W: Word> Reason<W> {
    /// Its stones, and a few more of the prover's `own` that keep its dead lines so.
    pub fn needed_stones<G: Geometry<Word = W>>(&self, g: G, own: W) -> W {
        let mut stones = self.stones;
        loop {
            let left = self.before(g, stones).dead;
            let kills = |&stone: &W| {
                let directions = left.iter().zip(lines::directions(g));
                directions
                    .map(|(&dead, step)| (dead & lines::through(g, stone, step)).count())
                    .sum::<u32>()
            };
            match each(own).max_by_key(kills).filter(|stone| kills(stone) > 0) {
                Some(stone) => stones = stones | stone,
                None => return stones,
            }
        }
    }

    /// The reason of the mirror image, in which rising lines fall.
    pub fn mirror<G: Geometry<Word = W>>(&self, g: G) -> Self {
        // The image of a line's start is its end.
        let starts =
            |ends: W, step: u32| (1..g.size().connect()).fold(g.mirror(ends), |at, _| at >> step);
        let ([flat, up, down], [horizontal, rising, falling, vertical]) =
            (lines::across(g), self.dead);
        let dead = [
            starts(horizontal, flat),
            starts(falling, up),
            starts(rising, down),
            g.mirror(vertical),
        ];
        Reason { stones: g.mirror(self.stones), dead, takes: g.mirror(self.takes) }
    }
}

/// Where the opponent moves, the reasons of all moves are needed together.
impl<B: Bits> BitOr for Reason<B> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, Reason { stones, dead: [e, f, g, h], takes }: Self) -> Self {
        let [a, b, c, d] = self.dead;
        let dead = [a | e, b | f, c | g, d | h];
        Reason { stones: self.stones | stones, dead, takes: self.takes | takes }
    }
}

impl<B: Bits> BitOrAssign for Reason<B> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
