//! Bitboards side by side: the search makes all children of a node in the lanes of a vector.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use quatre_board::Bits;

/// A vector of 64-bit lanes, which hold bitboards, halves of bitboards, or small signed numbers.
pub trait Numbers: Bits<Word = u64> {
    const LANES: usize;

    fn load(words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);
    /// Counts the set bits in each lane.
    fn ones(self) -> Self;
    /// Returns a mask that is all ones in each lane whose top bit is set, and zero in the other lanes.
    fn negative(self) -> Self;
    /// Packs a mask into an integer, in which bit n is set if lane n is all ones.
    fn flags(self) -> u32;

    /// Loads a vector from the first `LANES` of `words`, each as if by a relaxed atomic load.
    #[inline(always)]
    fn load_shared(words: &[AtomicU64]) -> Self {
        let mut copies = [0; 8];
        for (copy, word) in copies.iter_mut().zip(&words[..Self::LANES]) {
            *copy = word.load(Relaxed);
        }
        Self::load(&copies)
    }

    /// Returns a mask in which lane n is all ones if bit n of `flags` is set.
    #[inline(always)]
    fn from_flags(flags: u32) -> Self {
        (Self::splat(flags.into()) & Self::load(&[1, 2, 4, 8, 16, 32, 64, 128])).some()
    }

    /// Returns the bitwise OR of all lanes.
    #[inline(always)]
    fn union(self) -> u64 {
        let mut words = [0; 8];
        self.store(&mut words);
        words.iter().fold(0, |union, word| union | word)
    }

    #[inline(always)]
    fn number(value: i32) -> Self {
        Self::splat(i64::from(value) as u64)
    }

    /// Returns a mask that is all ones in each lane where `self` is less than `other`, as signed numbers.
    #[inline(always)]
    fn less(self, other: Self) -> Self {
        self.minus(other).negative()
    }

    #[inline(always)]
    fn negate(self) -> Self {
        Self::empty().minus(self)
    }
}

/// A vector of bitboards of 64 or 128 bits each. Counts and scores for them are held in a vector of 64-bit lanes.
pub trait Lanes: Bits {
    /// The vector type that has one 64-bit number for each bitboard.
    type Numbers: Numbers;

    /// Returns the low 64 bits of each lane. This also turns a mask for bitboards into a mask for numbers.
    fn low(self) -> Self::Numbers;
    /// Returns bits 64 to 127 of each lane, which are zero for bitboards of 64 bits.
    fn high(self) -> Self::Numbers;
    fn join(low: Self::Numbers, high: Self::Numbers) -> Self;
    fn counts(self) -> Self::Numbers;

    /// Widens a mask for 64-bit numbers into a mask for bitboards.
    #[inline(always)]
    fn mask(mask: Self::Numbers) -> Self {
        Self::join(mask, mask)
    }
}

impl<N: Numbers> Lanes for N {
    type Numbers = N;

    #[inline(always)]
    fn low(self) -> N {
        self
    }

    #[inline(always)]
    fn high(self) -> N {
        N::empty()
    }

    #[inline(always)]
    fn join(low: N, _: N) -> N {
        low
    }

    #[inline(always)]
    fn counts(self) -> N {
        self.ones()
    }
}

impl Numbers for u64 {
    const LANES: usize = 1;

    #[inline(always)]
    fn load(words: &[u64]) -> u64 {
        words[0]
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }

    #[inline(always)]
    fn ones(self) -> u64 {
        self.count_ones().into()
    }

    #[inline(always)]
    fn negative(self) -> u64 {
        (self as i64 >> 63) as u64
    }

    #[inline(always)]
    fn flags(self) -> u32 {
        self as u32 & 1
    }
}

impl Lanes for u128 {
    type Numbers = u64;

    #[inline(always)]
    fn low(self) -> u64 {
        self as u64
    }

    #[inline(always)]
    fn high(self) -> u64 {
        (self >> 64) as u64
    }

    #[inline(always)]
    fn join(low: u64, high: u64) -> u128 {
        u128::from(high) << 64 | u128::from(low)
    }

    #[inline(always)]
    fn counts(self) -> u64 {
        self.count_ones().into()
    }
}
