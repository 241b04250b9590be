//! Passive pairs: a rule by which the refutation of one move can refute all other moves too.
//!
//! ```text
//!   . . . .       The mover plays `a`, and the follower answers with `b`. Suppose that the follower's proof
//!   . b . .       from there never needs `b` for a line, and never takes the cell above it before the mover has.
//!   . a . .       Then the proof holds without the pair too, so the mover's other moves need no search.
//!   o x x o
//! ```
//!
//! **Argument.** The follower imagines the pair on the board, and answers `a` with `b` whenever it comes.
//!
//! 1. Until then nobody plays in that column, so every move of the one game is legal in the other.
//! 2. The mover never gets `b`, and has `a` in the imagined game. So a line of the mover's is one there too, unless
//!    `a` completes it at once, which the reason rules out. The follower's lines need neither stone, so are real.
//! 3. The imagined board cannot fill before the pair is played, unless `b` is on top. The mover must then be the one
//!    who is left with `a`: the number of empty cells must be even.
//!
//! A win in the real game comes no later than in the imagined one. That is good for the follower's wins and bad for
//! the follower's losses, so the rule is used only for a draw or better.

use quatre_board::{Geometry, Word};

use super::reason::Reason;
use crate::technique::{Clause, Technique};

/// Returns the move `played` if it is *passive*, and otherwise no cell. A move is passive if the proof after it, given by
/// `reason`, neither needs its stone nor takes the cell above it.
#[inline(always)]
pub fn passive<G: Geometry<Word = W>, W: Word>(g: G, played: W, reason: &Reason<W>) -> W {
    let (stones, takes) = (reason.stones, g.down(reason.takes, 1));
    played & !Clause::PairStone.keep(stones, W::ZERO) & !Clause::PairAbove.keep(takes, W::ZERO)
}

/// Tells whether the refutation of the move `played` refutes all other moves too. It does if the reply is directly on top of it,
/// that reply is `passive` (the proof does not need its stone), and the mover's score `value` is then a draw or worse.
#[inline(always)]
pub fn is_pair<G: Geometry>(
    g: G,
    empty: G::Word,
    [played, passive]: [G::Word; 2],
    value: i32,
) -> bool {
    g.up(played, 1) & passive != G::Word::ZERO
        && Clause::PairBound.keep(value <= 0, true)
        && Clause::PairOnTop
            .keep(g.up(passive, 1) & g.full() != G::Word::ZERO || empty.count() % 2 == 0, true)
        && Technique::PassivePairs.is_on()
}
