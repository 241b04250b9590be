//! Packs a bound and its reason into a table entry of a few 64-bit words, with nothing lost.
//!
//! The *skyline* is the cell just above the stones of each column. It shares a word with the prover's stones, as the highest bit
//! in each column. So an entry fits a position exactly when the entry has all bits of the position's skyline, and the position
//! has all bits of the entry. Lines that cross columns cannot start in the last three columns, which leaves room to pack more:
//!
//! | word | 7x6 | 8x7 and 9x6 | packed | up to 77 bits | larger |
//! |---|---|---|---|---|---|
//! | 0 | stones | stones | stones | their low half | their low half |
//! | 1 | vertical, label | horizontal, label | horizontal, label | horizontal, label | horizontal's high half, label |
//! | 2 | the other lines, marks | both diagonals | vertical | rising, the stones' high half | the stones' high half |
//! | 3 | | vertical | rising | falling, vertical's high half | horizontal's low half |
//! | 4 | | | falling | vertical's low half | the other lines, to word 9 |
//!
//! No vertical line starts at the top of a column, so two *marks* are kept there: whether the prover takes the
//! column's playable cell, and whether that move is passive. They are no condition on a position. A packed geometry has no bit
//! above a full column, so there the top cell of the vertical lines' word stands for it, and the marks lie under that.
//!
//! The *label* is the top 13 bits: `| bound: 7 | whether the follower is the prover: 1 | work: 5 |`.

use quatre_board::{Bits, Geometry, Word, lines};

use crate::isa::{Lanes, Numbers, Vectored};
use crate::rules::finding::Finding;
use crate::rules::forced::State;
use crate::rules::reason::{Reason, filled};
use crate::terms::INFINITY;

/// The number of 64-bit words in a table entry on the largest boards.
pub const MOST_WORDS: usize = 10;
/// The index of the 64-bit word of a table entry that holds the entry's bound, its prover and its search effort.
pub const LABELLED: usize = 1;

/// The number of low bits that mark dead lines in word 1 of a table entry. The rest hold the bound, prover and search effort.
const LINE_BITS: u32 = 51;
const LINES: u64 = (1 << LINE_BITS) - 1;
const FOLLOWERS_BIT: u32 = 56;
const BOUND_BIT: u32 = 57;
/// The largest value of an entry's work, which is the base-2 logarithm of the number of nodes that its proof took.
pub const MOST_WORK: u64 = 31;

// The starts of the standard board's lines, which are all in its first four columns.
const HORIZONTAL: u64 = 0x3f3f_3f3f;
const RISING: u64 = 0x0707_0707;
const FALLING: u64 = 0x3838_3838;
// The starts of the standard board's vertical lines, and the bits of its marks.
const VERTICAL: u64 = 0x0007_0707_0707_0707;
const MARKS: u64 = 0x0060_6060_6060_6060;

/// The words of a table entry, or a player's stones and blocked lines packed in the same way for comparison.
pub type Words<N> = [N; MOST_WORDS];

/// Returns the number of 64-bit words that a table entry has on this board.
#[inline(always)]
pub fn length<G: Geometry>(g: G) -> usize {
    let (size, stride) = (g.size(), g.stride());
    let (bits, before_last) = (size.width() as u32 * stride, size.connect() as u32 - 1);
    let fits = bits <= 128 - LINE_BITS && bits <= LINE_BITS + before_last * stride;
    match () {
        _ if G::IS_STANDARD => 3,
        _ if G::IS_FIXED && !G::IS_PACKED && size_of::<G::Word>() == 8 && size.height() <= 7 => 4,
        _ if size_of::<G::Word>() == 8 || fits => 5,
        _ => MOST_WORDS,
    }
}

/// Returns the *skyline*, which encodes the column heights: the bit just above the stones of each column. A packed geometry lacks
/// some of those bits, so its skyline is the empty cells themselves.
#[inline(always)]
pub fn skyline<G: Geometry, B: Bits<Word = G::Word>>(g: G, empty: B) -> B {
    if G::IS_PACKED { empty } else { filled(g, empty).plus(B::splat(g.bottom())) }
}

/// Returns the bits of the `skyline` that go with the stones, and those that go with the vertical lines.
#[inline(always)]
fn heights<G: Geometry, B: Bits<Word = G::Word>>(g: G, skyline: B) -> (B, B) {
    match G::IS_PACKED {
        true => (lines::playable(g, skyline), B::splat(g.caps()) & !skyline),
        false => (skyline, B::empty()),
    }
}

/// Returns how far under its column's cap the first of the two marks lies.
const fn mark_depth<G: Geometry>() -> u32 {
    G::IS_PACKED as u32
}

/// Returns the bits of both marks in every column.
#[inline(always)]
fn marks<G: Geometry>(g: G) -> G::Word {
    (g.caps() | (g.caps() >> 1)) >> mark_depth::<G>()
}

/// Packs a skyline, a bitboard of stones, and four that mark lines by their first cells, into a table entry. Marks may be off the board.
#[inline(always)]
fn pack<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    (skyline, stones): (V, V),
    [horizontal, rising, falling, vertical]: [V; 4],
) -> Words<V::Numbers> {
    let (with_stones, with_vertical) = heights(g, skyline);
    let (stones, vertical) = (stones | with_stones, vertical | with_vertical);
    let (mut words, splat) = ([V::Numbers::empty(); MOST_WORDS], V::Numbers::splat);
    words[0] = stones.low();
    match length(g) {
        3 => {
            let diagonals = (rising.low() & splat(RISING)) | (falling.low() & splat(FALLING));
            let marks = (vertical.low() & splat(MARKS)) << 1;
            words[1] = vertical.low() & splat(VERTICAL);
            words[2] = (horizontal.low() & splat(HORIZONTAL)) | (diagonals << 32) | marks;
        }
        4 => {
            let low_rows = splat(low_rows(g));
            (words[1], words[3]) = (horizontal.low(), vertical.low());
            words[2] = low_rows.select(rising.low(), falling.low() << 1);
        }
        5 if G::IS_PACKED => {
            (words[1], words[2]) = (horizontal.low(), vertical.low());
            (words[3], words[4]) = (rising.low(), falling.low());
        }
        5 if size_of::<G::Word>() == 8 => {
            (words[1], words[2]) = (horizontal.low(), rising.low());
            (words[3], words[4]) = (falling.low(), vertical.low());
        }
        5 => {
            words[1] = horizontal.low();
            words[2] = (rising.low() & splat(LINES)) | (stones.high() << LINE_BITS);
            words[3] = (falling.low() & splat(LINES)) | (vertical.high() << LINE_BITS);
            words[4] = vertical.low();
        }
        _ => {
            (words[1], words[2], words[3]) = (horizontal.high(), stones.high(), horizontal.low());
            (words[4], words[5], words[6]) = (rising.low(), rising.high(), falling.low());
            (words[7], words[8], words[9]) = (falling.high(), vertical.low(), vertical.high());
        }
    }
    words
}

/// Unpacks a table entry into a bitboard of its stones and column heights, and four with the first cells of its dead lines.
#[inline(always)]
fn unpack<G: Geometry<Word: Vectored>>(g: G, words: &Words<u64>) -> (G::Word, [G::Word; 4]) {
    let (join, labelled) = (G::Word::join, words[LABELLED] & LINES);
    match length(g) {
        3 => {
            let (across, diagonals) = (words[2], words[2] >> 32);
            let dead = [
                across & HORIZONTAL,
                diagonals & RISING,
                diagonals & FALLING,
                labelled | ((across >> 1) & MARKS),
            ];
            (join(words[0], 0), dead.map(|lines| join(lines, 0)))
        }
        4 => {
            let dead = [labelled, words[2] & low_rows(g), (words[2] & !low_rows(g)) >> 1, words[3]];
            (join(words[0], 0), dead.map(|lines| join(lines, 0)))
        }
        5 if G::IS_PACKED => (
            join(words[0], 0),
            [labelled, words[3], words[4], words[2]].map(|lines| join(lines, 0)),
        ),
        5 => {
            let across = [labelled, words[2] & LINES, words[3] & LINES].map(|lines| join(lines, 0));
            let vertical = join(words[4], words[3] >> LINE_BITS);
            (join(words[0], words[2] >> LINE_BITS), [across[0], across[1], across[2], vertical])
        }
        _ => {
            let whole = |at: usize| join(words[at], words[at + 1]);
            (join(words[0], words[2]), [join(words[3], labelled), whole(4), whole(6), whole(8)])
        }
    }
}

/// Returns a bitboard of the lowest four rows. Up to a height of 7, rising diagonals start in them and falling ones in the fourth
/// row or above, so a table entry can keep the first cells of both kinds in one word.
#[inline(always)]
fn low_rows<G: Geometry>(g: G) -> u64 {
    g.bottom().widen() as u64 * 0b1111
}

/// Packs a bound, which is a lower one if it reaches `beta`, and its reason into a table entry. `work` is log2 of its nodes.
#[inline(always)]
pub fn new<G: Geometry<Word: Vectored>>(
    g: G,
    skyline: G::Word,
    (beta, &Finding { value, reason, passive }): (i32, &Finding<G::Word>),
    work: u64,
) -> Words<u64> {
    let (mut dead, mark) = (reason.dead, |cells| lines::caps_of(g, cells) >> mark_depth::<G>());
    dead[3] = dead[3] | mark(reason.takes) | (mark(passive) >> 1);
    let mut words = pack(g, (skyline, reason.stones), dead);
    words[LABELLED] |= Label::new(value < beta, if value < beta { -value } else { value }, work).0;
    words
}

/// Unpacks the bound and the reason of an entry, whose column heights are given by `skyline`.
#[inline(always)]
pub fn answer<G: Geometry<Word: Vectored>>(
    g: G,
    words: &Words<u64>,
    skyline: G::Word,
) -> Finding<G::Word> {
    let (stones, mut dead) = unpack(g, words);
    let (playable, vertical) = (heights(g, skyline).0, dead[3] << mark_depth::<G>());
    let marked = |marks: G::Word| lines::under(g, marks & g.caps()) & playable;
    let [takes, passive] = [marked(vertical), marked(vertical << 1)];
    dead[3] = dead[3] & !(g.caps() | marks(g));
    let reason = Reason { stones: stones ^ playable, dead, takes };
    Finding { value: Label(words[LABELLED]).value(), reason, passive }
}

pub fn empty_cells<G: Geometry<Word: Vectored>>(g: G, words: &Words<u64>) -> G::Word {
    let (mut below, [.., vertical]) = unpack(g, words);
    for _ in 0..g.size().height() {
        below = below | (g.down(below, 1) & g.whole());
    }
    let full = if G::IS_PACKED { lines::under(g, vertical & g.caps()) } else { G::Word::ZERO };
    g.whole() & !(g.down(below, 1) | full)
}

/// Packs the column heights in `skyline` in the layout of a table entry, and returns words 0 and 2, the only ones that hold them.
#[inline(always)]
pub fn pack_skyline<G: Geometry<Word: Vectored>>(g: G, skyline: G::Word) -> [u64; 2] {
    let words = pack(g, (skyline, G::Word::ZERO), [G::Word::ZERO; 4]);
    [words[0], words[2]]
}

/// Packs the stones and blocked lines of the mover, and then of the other player, for comparison with entries.
#[inline(always)]
pub fn holdings<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    state: &State<V>,
) -> [Words<V::Numbers>; 2] {
    [holding(g, state, state.mover, state.follower), holding(g, state, state.follower, state.mover)]
}

/// Packs a player's stones `own` and the lines that they block in the layout of a table entry. An entry with that player as its
/// prover applies to the position only if all of its bits are among these.
#[inline(always)]
pub fn holding<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    state: &State<V>,
    own: V,
    theirs: V,
) -> Words<V::Numbers> {
    let empty = state.empty(g);
    // Outside a part of a split board, some filled cells belong to nobody, and they block lines too.
    let blockers = if G::IS_STANDARD { own } else { filled(g, empty) & !theirs };
    let mut dead = [V::empty(); 4];
    for (dead, step) in dead.iter_mut().zip(lines::directions(g)) {
        *dead = lines::through(g, blockers, step);
    }
    dead[3] = g.fallen(dead[3], 1) | V::splat(marks(g));
    let mut words = pack(g, (skyline(g, empty), own), dead);
    words[LABELLED] = words[LABELLED] | V::Numbers::splat(!LINES);
    words
}

/// The 64-bit word of a table entry whose top bits hold its bound, prover and search effort, or a SIMD vector of such words.
#[derive(Clone, Copy)]
pub struct Label<N>(pub N);

impl Label<u64> {
    /// Packs a prover's lower `bound`, whether the prover is the follower, and the search effort `work` into a word's top bits.
    #[inline(always)]
    pub fn new(is_followers: bool, bound: i32, work: u64) -> Self {
        Label(
            ((bound + INFINITY) as u64) << BOUND_BIT
                | u64::from(is_followers) << FOLLOWERS_BIT
                | work << LINE_BITS,
        )
    }

    /// Returns the entry's bound from the side of the player to move.
    #[inline(always)]
    pub fn value(self) -> i32 {
        let bound = self.bound() as i32;
        if self.is_followers() != 0 { -bound } else { bound }
    }
}

impl<N: Numbers> Label<N> {
    /// Returns a mask of the lanes in which the bound is in favour of the player who has just moved.
    #[inline(always)]
    pub fn is_followers(self) -> N {
        (self.0 << (63 - FOLLOWERS_BIT)).negative()
    }

    /// Returns the score that the entry guarantees to the player whose bound it is.
    #[inline(always)]
    pub fn bound(self) -> N {
        (self.0 >> BOUND_BIT).minus(N::number(INFINITY))
    }

    #[inline(always)]
    pub fn work(self) -> N {
        (self.0 >> LINE_BITS) & N::splat(MOST_WORK)
    }

    /// Returns the low bits of this word of a table entry, which mark dead lines, without the bound, prover and search effort.
    #[inline(always)]
    pub fn lines(self) -> N {
        self.0 & N::splat(LINES)
    }
}
