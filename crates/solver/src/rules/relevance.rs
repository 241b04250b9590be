//! What can still matter in a position, and the key that holds nothing else.
//!
//! The rest of a game depends only on the empty cells, the threats, and which sets of empty cells
//! would complete a line for whom. Each rule here discards something that changes none of that.
//! In the diagrams `x` and `o` are stones, `X` and `O` their owners' threats, and `*` both.

use quatre_board::{Bits, Geometry, lines};

use super::forced::State;
use crate::isa::{Lanes, Numbers};
use crate::technique::Technique;

/// Where mirroring is slow, only positions with this many stones or fewer share a key with their
/// mirror image. The images that a search meets part ways early.
const MIRRORED_PLIES: usize = 18;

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
        let mover = prospects(g, state.mover, state.mover_threats, reachable);
        let follower = prospects(g, state.follower, state.follower_threats, reachable);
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

/// Each player's live stones and threats. The playable cell of each live column is set for both, which
/// marks its height: no stone is, and in a settled position no threat is playable.
#[inline(always)]
pub fn live<G: Geometry, B: Bits<Word = G::Word>>(
    g: G,
    state: &State<B>,
    Relevance { mover, follower, dead }: &Relevance<B>,
) -> (B, B) {
    let heights = lines::playable(state.empty(g)) & !*dead;
    (
        (state.mover & mover.live) | mover.threats | heights,
        (state.follower & follower.live) | follower.threats | heights,
    )
}

/// Those or their mirror image, which with the number of empty cells make the key. Equal keys have
/// equal scores.
#[inline(always)]
pub fn key<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    state: &State<V>,
    relevance: &Relevance<V>,
) -> (V, V) {
    let empty = state.empty(g);
    let (ours, theirs) = match Technique::MergedKey.is_on() {
        true => live(g, state, relevance),
        false => (state.mover, state.follower),
    };
    let is_early = match G::MIRRORS_AT_ONCE {
        true => !V::Numbers::empty(),
        false => V::Numbers::number(g.size().cells() as i32 - MIRRORED_PLIES as i32 - 1)
            .less(empty.counts()),
    };
    if !Technique::Mirror.is_on() || is_early.flags() == 0 {
        return (ours, theirs);
    }
    let (our_image, their_image) = (g.mirror(ours), g.mirror(theirs));
    let difference = our_image.plus(their_image << 1).minus(ours.plus(theirs << 1));
    let sign = if size_of::<G::Word>() > 8 { difference.high() } else { difference.low() };
    let use_image = V::mask(is_early & sign.negative());
    (use_image.select(our_image, ours), use_image.select(their_image, theirs))
}
