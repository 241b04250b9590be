//! Bitboards side by side: the search makes all children of a node in the lanes of a vector.

use crate::board::{Bits, Word};

/// A vector of bitboards, whose lanes also serve as small signed numbers.
pub trait Lanes: Bits {
    /// How many bitboards it holds.
    const LANES: usize;

    /// Reads the first `LANES` words.
    fn load(words: &[Self::Word]) -> Self;
    /// Writes the first `LANES` words.
    fn store(self, words: &mut [Self::Word]);
    /// Writes the low 64 bits of each lane.
    fn store_low(self, words: &mut [u64]);
    /// The number of cells in each lane.
    fn counts(self) -> Self;

    /// The mask of the lanes whose top bit is set.
    fn negative(self) -> Self;
    /// For a mask: one bit for each lane that is set.
    fn flags(self) -> u32;

    /// Takes the first `LANES` cells out of `cells`, one to a lane.
    #[inline(always)]
    fn deal(cells: &mut Self::Word) -> Self {
        let mut dealt = [Self::Word::ZERO; 8];
        for lane in &mut dealt[..Self::LANES] {
            *lane = cells.first();
            *cells = cells.without_first();
        }
        Self::load(&dealt)
    }

    /// `value` in every lane.
    #[inline(always)]
    fn number(value: i32) -> Self {
        Self::splat(Self::Word::truncate(i128::from(value) as u128))
    }

    /// The mask of the lanes whose number is less than `other`'s.
    #[inline(always)]
    fn less(self, other: Self) -> Self {
        self.minus(other).negative()
    }

    /// The negative of each number.
    #[inline(always)]
    fn negate(self) -> Self {
        Self::empty().minus(self)
    }
}

macro_rules! one_lane {
    ($int:ty, $signed:ty) => {
        impl Lanes for $int {
            const LANES: usize = 1;

            #[inline(always)]
            fn load(words: &[$int]) -> $int {
                words[0]
            }
            #[inline(always)]
            fn store(self, words: &mut [$int]) {
                words[0] = self;
            }
            #[inline(always)]
            fn store_low(self, words: &mut [u64]) {
                words[0] = self as u64;
            }
            #[inline(always)]
            fn counts(self) -> $int {
                self.count_ones().into()
            }
            #[inline(always)]
            fn negative(self) -> $int {
                (self as $signed >> (<$int>::BITS - 1)) as $int
            }
            #[inline(always)]
            fn flags(self) -> u32 {
                self as u32 & 1
            }
        }
    };
}

one_lane!(u64, i64);
one_lane!(u128, i128);
