//! What can still matter in a position.
//!
//! The rest of a game depends only on the empty cells, the threats, and which sets of empty cells
//! would complete a line for whom. Each rule here discards something that changes none of that.
//! In the diagrams `x` and `o` are stones, `X` and `O` their owners' threats, and `*` both.

use quatre_board::{Bits, Geometry, lines, unrolled};

use super::forced::State;
use crate::technique::{Clause, Technique};

/// The threats and lines with which one player can still win.
#[derive(Clone, Copy)]
pub struct Prospects<B> {
    /// The player's threats that play can reach before the game ends.
    pub threats: B,
    /// The first cells of the lines, by direction, that the player could complete first. Lines through a threat are left out.
    pub open: [B; 4],
    /// The cells that still matter to the player: the threats, and all cells of the lines that the player could complete.
    pub live: B,
}

/// What can still matter in a position: the lines that each player can win with, and the columns in which neither has any.
#[derive(Clone, Copy)]
pub struct Relevance<B> {
    pub mover: Prospects<B>,
    pub follower: Prospects<B>,
    /// The empty cells of the *dead* columns, in which neither player has a threat or an open line.
    pub dead: B,
}

impl<B: Bits> Relevance<B> {
    #[inline(always)]
    pub fn of<G: Geometry<Word = B::Word>>(g: G, state: &State<B>) -> Self {
        let empty = state.empty(g);
        let reachable = empty & !unreachable(g, state);
        let mover = prospects(g, state.mover, state.mover_threats, reachable);
        let follower = prospects(g, state.follower, state.follower_threats, reachable);
        Relevance { mover, follower, dead: dead_columns(g, empty, mover.live | follower.live) }
    }
}

/// Returns the cells that no game can reach: those above a threat of both players, or above two stacked threats of one.
///
/// ```text
///   #   #
///   #   X
///   *   X
///   .   .
/// ```
///
/// Whoever can play a shared threat wins there. When the lower of two stacked threats becomes
/// playable, its owner wins there or, after a block, on the upper. So no `#` is ever played.
#[inline(always)]
pub fn unreachable<G: Geometry, B: Bits<Word = G::Word>>(g: G, state: &State<B>) -> B {
    if !Technique::Unreachable.is_on() {
        return B::empty();
    }
    let (ours, theirs) = (state.mover_threats, state.follower_threats);
    lines::above(
        g,
        Clause::ThreatIsShared.keep(ours & theirs, ours)
            | (ours & g.up(ours, 1))
            | (theirs & g.up(theirs, 1)),
    )
}

/// Finds the threats and lines with which the owner of `stones` could win first.
///
/// ```text
///   . . . . .       The row is open to `x`, but `X` completes the diagonal before it.
///   . . . X .       A line with an `o` or an unreachable cell is closed too, and a stone in
///   . . x o .       no open line has no colour: no winning line can contain it, and the lines
///   . x o o .       that it blocks for the opponent stay blocked.
///   x o x x o
/// ```
#[inline(always)]
fn prospects<G: Geometry, B: Bits<Word = G::Word>>(
    g: G,
    stones: B,
    threats: B,
    reachable: B,
) -> Prospects<B> {
    let threats = threats & reachable;
    let usable =
        stones | if Technique::ThreatLines.is_on() { reachable ^ threats } else { reachable };
    let (mut open, mut live) = ([B::empty(); 4], threats);
    unrolled!((starts, step) in open.iter_mut().zip(lines::directions(g)) => {
        *starts = lines::within(g, usable, step);

        live = live | lines::cells_of(g, *starts, step);
    });
    Prospects { threats, open, live }
}

/// Returns the empty cells of the *dead* columns, in which no empty cell is a threat or part of an open line.
///
/// ```text
///   . o x .       A move in either outer column only passes the turn. Which of them has the
///   . x o o       room makes no difference.
///   x o x x
/// ```
#[inline(always)]
fn dead_columns<G: Geometry, B: Bits<Word = G::Word>>(g: G, empty: B, live: B) -> B {
    empty & lines::columns_without(g, live & empty)
}

/// Returns, for the mover and for the follower, the threats and the stones that can still be part of a win. Both bitboards also
/// mark the height of each column that matters by its playable cell, which in a settled position is neither stone nor threat.
#[inline(always)]
pub fn live<G: Geometry, B: Bits<Word = G::Word>>(
    g: G,
    state: &State<B>,
    Relevance { mover, follower, dead }: &Relevance<B>,
) -> (B, B) {
    let heights = lines::playable(g, state.empty(g)) & !*dead;
    (
        (state.mover & mover.live) | mover.threats | heights,
        (state.follower & follower.live) | follower.threats | heights,
    )
}
