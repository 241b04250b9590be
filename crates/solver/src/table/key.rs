//! A key as the table holds it: two bitboards and a count, with nothing lost.

use quatre_board::{Size, Word};

use crate::isa::Vectored;

/// The bits of the count.
const COUNT_BITS: u32 = 7;
/// The bits past 64 that the tail holds of each bitboard.
const SPILL_BITS: u32 = 10;
/// The bits of the tail.
pub const TAIL_BITS: u32 = COUNT_BITS + 2 * SPILL_BITS;

// Every board has a spare bit in each column, so its cells can be counted in `COUNT_BITS`.
const _: () = assert!(128 - Size::MIN_SIDE < 1 << COUNT_BITS && 64 + SPILL_BITS + 64 >= 128);

/// The first 64 bits are scrambled, reversibly for any given value of the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key {
    pub(super) head: u64,
    pub(super) body: u64,
    pub(super) tail: u32,
    /// The bits of each bitboard that the tail has no room for.
    pub(super) rest: [u64; 2],
}

impl Key {
    /// Whether keys of this board have a `rest`.
    #[inline(always)]
    pub fn is_long(size: Size) -> bool {
        size.width() * (size.height() + 1) > 64 + SPILL_BITS as usize
    }

    /// The key of two bitboards and a count of cells.
    #[inline(always)]
    pub fn new<W: Word + Vectored>(first: W, second: W, count: u64) -> Key {
        let spill = |word: W| word.high() & ((1 << SPILL_BITS) - 1);
        let tail = count | spill(first) << COUNT_BITS | spill(second) << (COUNT_BITS + SPILL_BITS);
        let others = (second.low().wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
            .wrapping_add(
                (first.high() ^ count << 57).wrapping_mul(0xc2b2_ae3d_27d4_eb4f).rotate_left(43),
            )
            .wrapping_add(second.high().wrapping_mul(0x1656_67b1_9e37_79f9));
        Key {
            head: (first.low() ^ others).wrapping_mul(0xd6e8_feb8_6659_fd93),
            body: second.low(),
            tail: tail as u32,
            rest: [first.high() >> SPILL_BITS, second.high() >> SPILL_BITS],
        }
    }

    /// A number that is evenly spread over keys.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.head
    }
}
