//! What the rules need of a bitboard, so that they run on integers and on vectors alike.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// One bitboard, or several side by side in the lanes of a vector.
///
/// Shifts are by less than 64. A *mask* has all of a lane's bits set, or none.
pub trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The bitboard in one lane.
    type Word: Word;

    /// `word` in every lane.
    fn splat(word: Self::Word) -> Self;
    /// Wrapping addition.
    fn plus(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn minus(self, other: Self) -> Self;
    /// The mask of the lanes that hold no cell.
    fn none(self) -> Self;

    /// No cell in any lane.
    #[inline(always)]
    fn empty() -> Self {
        Self::splat(Self::Word::ZERO)
    }

    /// The mask of the lanes that hold a cell.
    #[inline(always)]
    fn some(self) -> Self {
        !self.none()
    }

    /// For a mask: `yes` where it is set and `no` elsewhere.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        (self & yes) | (!self & no)
    }

    /// All cells but the first: the lowest of the leftmost column.
    #[inline(always)]
    fn without_first(self) -> Self {
        self & self.minus(Self::splat(Self::Word::ONE))
    }

    /// The first cell alone.
    #[inline(always)]
    fn first(self) -> Self {
        self & Self::empty().minus(self)
    }
}

/// A single bitboard: `u64` or `u128`. It shifts by up to its own width.
pub trait Word: Bits<Word = Self> + Ord + Default + Debug + Send + Sync + 'static {
    /// No cell.
    const ZERO: Self;
    /// The bottom left cell.
    const ONE: Self;

    /// The low bits of `bits`.
    fn truncate(bits: u128) -> Self;
    /// The same bits in 128.
    fn widen(self) -> u128;
    /// The number of cells.
    fn count(self) -> u32;
    /// The index of the first cell.
    fn first_index(self) -> u32;
}

macro_rules! word {
    ($int:ty) => {
        impl Bits for $int {
            type Word = $int;

            #[inline(always)]
            fn splat(word: $int) -> $int {
                word
            }
            #[inline(always)]
            fn plus(self, other: $int) -> $int {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn minus(self, other: $int) -> $int {
                self.wrapping_sub(other)
            }
            #[inline(always)]
            fn none(self) -> $int {
                <$int>::from(self == 0).wrapping_neg()
            }
        }

        impl Word for $int {
            const ZERO: $int = 0;
            const ONE: $int = 1;

            #[inline(always)]
            fn truncate(bits: u128) -> $int {
                bits as $int
            }
            #[inline(always)]
            fn widen(self) -> u128 {
                self as u128
            }
            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn first_index(self) -> u32 {
                self.trailing_zeros()
            }
        }
    };
}

word!(u64);
word!(u128);
