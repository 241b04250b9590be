//! A reason and its bound as the table holds them: a few 64-bit words, with nothing lost.
//!
//! The *skyline* is the cell on top of each column. It shares a word with the prover's stones, of which it is the
//! highest in each column. So an entry fits a position just when it has all of that skyline, and
//! the position has all of the entry. Lines that cross columns cannot start in the last three, which leaves room:
//!
//! | word | 7x6 | 8x7 and 9x6 | up to 77 bits | larger |
//! |---|---|---|---|---|
//! | 0 | stones | stones | their low half | their low half |
//! | 1 | vertical, label | horizontal, label | horizontal, label | horizontal's high half, label |
//! | 2 | the other lines, marks | both diagonals | rising, the stones' high half | the stones' high half |
//! | 3 | | vertical | falling, vertical's high half | horizontal's low half |
//! | 4 | | | vertical's low half | the other lines, to word 9 |
//!
//! No vertical line starts at the top of a column, so two *marks* are kept there: whether the prover takes the
//! column's playable cell, and whether that move is passive. They are no condition on a position.
//!
//! The *label* is the top 13 bits: `| bound: 7 | whether the follower is the prover: 1 | work: 5 |`.

use quatre_board::{Bits, Geometry, Word, lines};

use crate::isa::{Lanes, Numbers, Vectored};
use crate::rules::answer::Answer;
use crate::rules::forced::State;
use crate::rules::reason::{Reason, filled};
use crate::terms::INFINITY;

/// The most words of an entry.
pub const MOST_WORDS: usize = 10;
/// The word that has the label.
pub const LABELLED: usize = 1;

/// The bits below the label.
const LINE_BITS: u32 = 51;
const LINES: u64 = (1 << LINE_BITS) - 1;
const FOLLOWERS_BIT: u32 = 56;
const BOUND_BIT: u32 = 57;
/// The most work, which is the logarithm of a count of nodes.
pub const MOST_WORK: u64 = 31;

// The starts of the standard board's lines, which are all in its first four columns.
const HORIZONTAL: u64 = 0x3f3f_3f3f;
const RISING: u64 = 0x0707_0707;
const FALLING: u64 = 0x3838_3838;
// Its vertical lines, and its marks.
const VERTICAL: u64 = 0x0007_0707_0707_0707;
const MARKS: u64 = 0x0060_6060_6060_6060;

/// An entry's words, or those of what a player has.
pub type Words<N> = [N; MOST_WORDS];

/// How many words an entry has on this board.
#[inline(always)]
pub fn length<G: Geometry>(g: G) -> usize {
    let (size, stride) = (g.size(), g.stride());
    let (bits, before_last) = (size.width() as u32 * stride, size.connect() as u32 - 1);
    let fits = bits <= 128 - LINE_BITS && bits <= LINE_BITS + before_last * stride;
    match () {
        _ if G::IS_STANDARD => 3,
        _ if G::IS_FIXED && size_of::<G::Word>() == 8 => 4,
        _ if size_of::<G::Word>() == 8 || fits => 5,
        _ => MOST_WORDS,
    }
}

/// The cell on top of each column.
#[inline(always)]
pub fn skyline<G: Geometry, B: Bits<Word = G::Word>>(g: G, empty: B) -> B {
    filled(g, empty).plus(B::splat(g.bottom()))
}

/// The words of these stones and lines. The lines may start off the board.
#[inline(always)]
fn pack<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    stones: V,
    [horizontal, rising, falling, vertical]: [V; 4],
) -> Words<V::Numbers> {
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

/// The stones and lines in these words.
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

/// The lowest four rows. Up to a height of 7, rising lines start in them, and falling ones in the last or above.
#[inline(always)]
fn low_rows<G: Geometry>(g: G) -> u64 {
    g.bottom().widen() as u64 * 0b1111
}

/// The entry of an `answer` to the question of `beta`, by a proof of this `work`.
#[inline(always)]
pub fn new<G: Geometry<Word: Vectored>>(
    g: G,
    skyline: G::Word,
    (beta, &Answer { value, reason, passive }): (i32, &Answer<G::Word>),
    work: u64,
) -> Words<u64> {
    let (mut dead, mark) = (reason.dead, |cells: G::Word| cells.plus(g.whole()) & g.caps());
    dead[3] = dead[3] | mark(reason.takes) | (mark(passive) >> 1);
    let mut words = pack(g, reason.stones | skyline, dead);
    words[LABELLED] |= Label::new(value < beta, if value < beta { -value } else { value }, work).0;
    words
}

/// The answer in an entry with this `skyline`.
#[inline(always)]
pub fn answer<G: Geometry<Word: Vectored>>(
    g: G,
    words: &Words<u64>,
    skyline: G::Word,
) -> Answer<G::Word> {
    let (stones, mut dead) = unpack(g, words);
    let marked = |marks: G::Word| marks.minus(marks >> g.size().height() as u32) & skyline;
    let [takes, passive] = [marked(dead[3] & g.caps()), marked((dead[3] << 1) & g.caps())];
    dead[3] = dead[3] & !(g.caps() | (g.caps() >> 1));
    let reason = Reason { stones: stones ^ skyline, dead, takes };
    Answer { value: Label(words[LABELLED]).value(), reason, passive }
}

/// The cells above the stones of an entry.
pub fn empty_cells<G: Geometry<Word: Vectored>>(g: G, words: &Words<u64>) -> G::Word {
    let (cells, mut below) = (g.whole(), unpack(g, words).0);
    for _ in 0..g.size().height() {
        below = below | ((below >> 1) & cells);
    }
    cells & !(below >> 1)
}

/// Words 0 and 2 of a skyline.
#[inline(always)]
pub fn pack_skyline<G: Geometry<Word: Vectored>>(g: G, skyline: G::Word) -> [u64; 2] {
    let words = pack(g, skyline, [G::Word::ZERO; 4]);
    [words[0], words[2]]
}

/// The most that an entry of the mover's, and one of the follower's, may ask for in `state`.
#[inline(always)]
pub fn holdings<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    state: &State<V>,
) -> [Words<V::Numbers>; 2] {
    [holding(g, state, state.mover, state.follower), holding(g, state, state.follower, state.mover)]
}

/// The same for the prover who has `own`.
#[inline(always)]
pub fn holding<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    state: &State<V>,
    own: V,
    theirs: V,
) -> Words<V::Numbers> {
    let empty = state.empty(g);
    // Outside a part, some cells are nobody's.
    let blockers = if G::IS_STANDARD { own } else { filled(g, empty) & !theirs };
    let mut dead = [V::empty(); 4];
    for (dead, step) in dead.iter_mut().zip(lines::directions(g)) {
        *dead = lines::through(g, blockers, step);
    }
    dead[3] = dead[3] | V::splat(g.caps() | (g.caps() >> 1));
    let mut words = pack(g, own | skyline(g, empty), dead);
    words[LABELLED] = words[LABELLED] | V::Numbers::splat(!LINES);
    words
}

/// The word with a label, in one lane or many.
#[derive(Clone, Copy)]
pub struct Label<N>(pub N);

impl Label<u64> {
    /// That of a prover who scores at least `bound`, by a proof of this `work`.
    #[inline(always)]
    pub fn new(is_followers: bool, bound: i32, work: u64) -> Self {
        Label(
            ((bound + INFINITY) as u64) << BOUND_BIT
                | u64::from(is_followers) << FOLLOWERS_BIT
                | work << LINE_BITS,
        )
    }

    /// Its bound, on the mover's score.
    #[inline(always)]
    pub fn value(self) -> i32 {
        let bound = self.bound() as i32;
        if self.is_followers() != 0 { -bound } else { bound }
    }
}

impl<N: Numbers> Label<N> {
    /// The mask of the lanes in which the follower is the prover.
    #[inline(always)]
    pub fn is_followers(self) -> N {
        (self.0 << (63 - FOLLOWERS_BIT)).negative()
    }

    /// The least score of the prover.
    #[inline(always)]
    pub fn bound(self) -> N {
        (self.0 >> BOUND_BIT).minus(N::number(INFINITY))
    }

    #[inline(always)]
    pub fn work(self) -> N {
        (self.0 >> LINE_BITS) & N::splat(MOST_WORK)
    }

    /// The word without the label.
    #[inline(always)]
    pub fn lines(self) -> N {
        self.0 & N::splat(LINES)
    }
}
