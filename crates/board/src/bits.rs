//! The operations on bitboards, as traits, so that the rules of the game run on plain integers and on SIMD vectors alike.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// Evaluates a short `$body` on bitboards of the type `$bits` through [`Bits::fused`], which cuts the compile time of SIMD code.
#[doc(hidden)]
#[macro_export]
macro_rules! fused {
    ($bits:ty, $body:expr) => {
        <$bits as $crate::Bits>::fused(
            #[inline(always)]
            move || $body,
        )
    };
}

/// One bitboard, or several side by side in the lanes of a SIMD vector.
///
/// Shifts must be by less than 64. A *mask* is a value in which each lane has all of its bits set, or none.
pub trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Word: Word;

    fn splat(word: Self::Word) -> Self;
    /// Adds lane by lane, wrapping on overflow.
    fn plus(self, other: Self) -> Self;
    /// Subtracts lane by lane, wrapping on overflow.
    fn minus(self, other: Self) -> Self;
    /// Returns a mask that is all ones in each lane that is zero, and zero in the other lanes.
    fn none(self) -> Self;

    /// Calls `work`, which must be short enough for the compiler to inline by its own choice. A vector type calls it from a function
    /// that has the vector's instructions enabled, so that it is optimised once. Inlined by force, it would be optimised at every use.
    #[inline(always)]
    fn fused<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn empty() -> Self {
        Self::splat(Self::Word::ZERO)
    }

    /// Returns a mask that is all ones in each lane that is not zero, and zero in the other lanes.
    #[inline(always)]
    fn some(self) -> Self {
        !self.none()
    }

    /// Uses `self` as a mask, and takes the bits of `yes` where it is set and the bits of `no` elsewhere.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        fused!(Self, (self & yes) | (!self & no))
    }

    /// Clears the lowest set bit of each lane, which is the lowest cell in the leftmost column that has any.
    #[inline(always)]
    fn without_first(self) -> Self {
        fused!(Self, self & self.minus(Self::splat(Self::Word::ONE)))
    }

    /// Keeps only the lowest set bit of each lane.
    #[inline(always)]
    fn first(self) -> Self {
        fused!(Self, self & Self::empty().minus(self))
    }
}

/// A single bitboard: `u64` or `u128`. Unlike a vector, it can be shifted by any amount below its own width.
pub trait Word: Bits<Word = Self> + Ord + Default + Debug + Send + Sync + 'static {
    const ZERO: Self;
    /// The bitboard that holds only the bottom left cell.
    const ONE: Self;

    /// Converts from 128 bits, and drops the high bits that do not fit.
    fn truncate(bits: u128) -> Self;
    fn widen(self) -> u128;
    fn count(self) -> u32;
    /// Returns the index of the lowest set bit.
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
