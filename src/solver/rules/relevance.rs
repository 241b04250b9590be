//! What can still matter in a position, and the key that holds nothing else.
//!
//! The rest of a game depends only on the empty cells, the threats, and which sets of empty cells
//! would complete a line for whom. Each rule here discards something that changes none of that.
//! In the diagrams `x` and `o` are stones, `X` and `O` their owners' threats, and `*` both.

use super::forced::State;
use crate::board::{self, Bits, Geometry, Size, lines};
use crate::solver::isa::Lanes;
use crate::solver::table::REST_BITS;
use crate::solver::technique::Technique;

/// The bits at the top of a merged key's first part that count the empty cells.
const COUNT_BITS: u32 = 6;

// A whole position's key has at most one bit for each cell and one for each column. Only 11x10 and
// 10x11 come near the limit, with 121 and 120 bits.
const _: () = assert!(Size::MAX_BITS <= 64 + REST_BITS as usize);

/// One player's prospects.
#[derive(Clone, Copy)]
pub struct Prospects<B> {
    /// The threats that can be reached.
    pub threats: B,
    /// The starts of the other lines that could be the player's first, by direction.
    pub open: [B; 4],
    /// The cells of those lines, and the threats.
    pub live: B,
}

/// Both players' prospects, and the columns in which neither has any.
#[derive(Clone, Copy)]
pub struct Relevance<B> {
    pub mover: Prospects<B>,
    pub follower: Prospects<B>,
    /// The empty cells of the dead columns.
    pub dead: B,
}

impl<B: Bits> Relevance<B> {
    /// Applies every rule.
    #[inline(always)]
    pub fn of<G: Geometry<Word = B::Word>>(g: G, state: &State<B>) -> Self {
        let empty = state.empty(g);
        let reachable = empty & !unreachable(g, state);
        let mover = prospects(
            g,
            state.mover,
            state.mover_threats,
            reachable & !out_of_reach(state.follower_threats),
        );
        let follower = prospects(
            g,
            state.follower,
            state.follower_threats,
            reachable & !out_of_reach(state.mover_threats),
        );
        Relevance { mover, follower, dead: dead_columns(g, empty, mover.live | follower.live) }
    }

    /// `moves` with only one left of those in dead columns, which all do the same.
    #[inline(always)]
    pub fn distinct(&self, moves: B) -> B {
        moves ^ (moves & self.dead).without_first()
    }
}

/// The cells above a shared threat, or above two stacked threats of one player.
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
fn unreachable<G: Geometry, B: Bits<Word = G::Word>>(g: G, state: &State<B>) -> B {
    if !Technique::Unreachable.is_on() {
        return B::empty();
    }
    let (ours, theirs) = (state.mover_threats, state.follower_threats);
    lines::above(g, (ours & theirs) | (ours & (ours << 1)) | (theirs & (theirs << 1)))
}

/// The cells that the opponent of the owner of `threats` never gets: the upper of two stacked.
///
/// ```text
///   X       It is playable on `o`'s turn only after `x` has played the lower, which won.
///   X
///   .
/// ```
#[inline(always)]
fn out_of_reach<B: Bits>(threats: B) -> B {
    if Technique::OutOfReach.is_on() { threats & (threats << 1) } else { B::empty() }
}

/// The lines with which the owner of `stones` could win first.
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
    for (starts, step) in open.iter_mut().zip(lines::directions(g)) {
        *starts = lines::within(g, usable, step);
        live = live | lines::cells_of(g, *starts, step);
    }
    Prospects { threats, open, live }
}

/// The empty cells of the columns in which no empty cell is a threat or in an open line.
///
/// ```text
///   . o x .       A move in either outer column only passes the turn. Which of them has the
///   . x o o       room makes no difference, so the key takes both for full, and counts the
///   x o x x       empty cells instead.
/// ```
#[inline(always)]
fn dead_columns<G: Geometry, B: Bits<Word = G::Word>>(g: G, empty: B, live: B) -> B {
    if !Technique::DeadColumns.is_on() {
        return B::empty();
    }
    empty & lines::columns_without(g, live & empty)
}

/// Whether two bitboards and a count of this geometry fit in a key.
#[inline(always)]
fn merges<G: Geometry>(g: G) -> bool {
    let bits = g.size().width() as u32 * g.stride();
    size_of::<G::Word>() == 8
        && bits <= REST_BITS.min(64 - COUNT_BITS)
        && Technique::MergedKey.is_on()
}

/// The two parts of the key, in the low 64 bits of each lane. Equal keys have equal scores.
///
/// Where it fits, the key is each player's live stones and threats, and the number of empty cells.
/// The playable cell of each live column is set for both players, which marks its height: no stone
/// is, and in a settled position no threat is playable. Elsewhere it is the whole position.
/// A mirror image gets the same key.
#[inline(always)]
pub fn key<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    state: &State<V>,
    relevance: &Relevance<V>,
) -> (V, V) {
    let (empty, mirrors) = (state.empty(g), Technique::Mirror.is_on());
    if !merges(g) {
        let whole = board::key(g, state.mover, state.follower);
        let image = if mirrors { g.mirror(whole) } else { whole };
        let whole = (image >> 1).less(whole >> 1).select(image, whole);
        return (whole, whole >> 32 >> 32);
    }
    let heights = lines::playable(empty) & !relevance.dead;
    let ours = (state.mover & relevance.mover.live) | relevance.mover.threats | heights;
    let theirs = (state.follower & relevance.follower.live) | relevance.follower.threats | heights;
    let (our_image, their_image) = (g.mirror(ours), g.mirror(theirs));
    let image_first = our_image.plus(their_image << 1).less(ours.plus(theirs << 1));
    let use_image = if mirrors { image_first } else { V::empty() };
    let count = empty.counts() << (64 - COUNT_BITS);
    (use_image.select(our_image, ours) | count, use_image.select(their_image, theirs))
}
