//! A *reason* says why a bound holds: it is the small part of a position that the proof of the bound has used.
//!
//! The *prover* is the player whose lower bound is shown. A reason *covers* each position with the same empty cells in which the
//! prover has its `stones`, and the opponent cannot complete its `dead` lines. The colour of every other stone is free.
//!
//! What is proven is the worst such case: the prover has only these stones, and the opponent has all
//! filled cells, but may not use these lines. More stones for the prover, or fewer lines for the opponent,
//! cannot lower the prover's score, so the bound holds wherever the reason covers.
//!
//! This is Matthew Ginsberg's partition search (1996). In the diagrams `x` is to move, `o` is the follower,
//! `?` is a stone of any colour, and capitals are threats.

use std::ops::{BitOr, BitOrAssign};

use quatre_board::{Bits, Geometry, Word, each, fused, lines, unrolled};

use super::forced::State;
use crate::technique::Clause;

/// The part of a position that the proof of a bound depends on: some stones of the *prover*, whose lower bound is shown, and some
/// lines that the opponent cannot complete. `B` is one bitboard or a vector of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reason<B> {
    pub stones: B,
    /// The first cells of the lines that the opponent must be unable to complete, by direction. Each line has an empty cell.
    pub dead: [B; 4],
    /// The playable cells that the prover's strategy may take. The prover leaves all other playable cells to the opponent, which
    /// lets the rule of [passive pairs](super::pairs) skip moves.
    pub takes: B,
}

/// Returns the cells that are not `empty`. If the board is [split](super::parts), that includes all cells outside the part.
#[inline(always)]
pub fn filled<G: Geometry, B: Bits<Word = G::Word>>(g: G, empty: B) -> B {
    B::splat(g.whole()) ^ empty
}

/// Returns, by direction, the lines within `cells` that have an empty cell but are blocked for the owner of `stones`.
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

/// Returns the first cell of each line in the direction `step` that passes through exactly one of `cells`.
#[inline(always)]
fn through_one<G: Geometry, B: Bits>(g: G, cells: B, step: u32) -> B {
    fused!(B, {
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
    })
}

impl<B: Bits> Reason<B> {
    #[inline(always)]
    pub fn none() -> Self {
        Reason { stones: B::empty(), dead: [B::empty(); 4], takes: B::empty() }
    }

    /// Returns a reason that keeps everything that can still matter in `state`, for a bound that comes without a proof. The bound
    /// favours the player who has just moved in the lanes of the mask `is_followers`, and elsewhere the player to move.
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

    /// Returns the reason why the player to move cannot win at once: each line that one move could complete is listed as dead.
    ///
    /// ```text
    ///   ? ? ? .       A line with one playable cell and no other empty one would win, so it is dead.
    /// ```
    #[inline(always)]
    pub fn no_win_in_one<G: Geometry<Word = B::Word>>(g: G, empty: B) -> Self {
        let (playable, mut reason) = (lines::playable(g, empty), Self::none());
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

    /// Adds to the reason the stones that make these `threats`, one line for each. `own` is all stones of the threats' owner.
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

    /// Returns the threats of the player who has just moved that make the mover's unsafe moves lose at once.
    ///
    /// ```text
    ///   O           Where nothing must be blocked, each threat above a playable cell forbids that
    ///   .   O       cell. One playable threat forbids all other moves, and the block too if another
    ///   ? ? ? ?     is above it. Two playable threats forbid every move.
    /// ```
    #[inline(always)]
    pub fn forbidding<G: Geometry<Word = B::Word>>(g: G, state: &State<B>) -> B {
        let (playable, threats) = (lines::playable(g, state.empty(g)), state.follower_threats);
        let blocks = playable & threats;
        let (first, second) = (blocks.first(), blocks.without_first().first());
        let under = blocks.none().select(playable, first & second.none());
        Clause::Forbidding.keep(first | second | (g.up(under, 1) & threats), B::empty())
    }

    /// Returns the reason why only the mover's safe moves need an answer: no move wins at once, and the others lose at once.
    #[inline(always)]
    pub fn only_safe_moves<G: Geometry<Word = B::Word>>(g: G, state: &State<B>) -> Self {
        Self::no_win_in_one(g, state.empty(g)).with_threats(
            g,
            state.follower,
            Self::forbidding(g, state),
        )
    }

    /// Returns the reason as it stood before the prover `played` these stones. Lines through them need not be dead yet, since the
    /// stones will block them. Any of them that the proof needs stay in `stones` until the reason is [`trimmed`](Self::trimmed).
    #[inline(always)]
    pub fn before<G: Geometry<Word = B::Word>>(mut self, g: G, played: B) -> Self {
        self.takes = self.takes | Clause::TakesMoves.keep(played, B::empty());
        unrolled!((dead, step) in self.dead.iter_mut().zip(lines::directions(g)) => {
            *dead = *dead & !lines::through(g, played, step);
        });
        self
    }

    /// Restricts the reason to the position with these `empty` cells, by dropping the stones and moves of later positions.
    #[inline(always)]
    pub fn trimmed<G: Geometry<Word = B::Word>>(self, g: G, empty: B) -> Self {
        Reason {
            stones: self.stones & !empty,
            takes: self.takes & lines::playable(g, empty),
            ..self
        }
    }

    /// Keeps the reason in the lanes of `mask`, and empties it in the other lanes.
    #[inline(always)]
    pub fn only(self, mask: B) -> Self {
        let Reason { stones, dead: [a, b, c, d], takes } = self;
        let dead = [a & mask, b & mask, c & mask, d & mask];
        Reason { stones: stones & mask, dead, takes: takes & mask }
    }
}

impl<W: Word> Reason<W> {
    /// Returns the stones that this reason lists, plus enough of the prover's `own` stones to block the reason's dead lines.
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

/// Joins two reasons into one that demands both. Where the opponent moves, the reasons of all moves are needed together.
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
