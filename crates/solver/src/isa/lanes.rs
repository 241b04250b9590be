//! Bitboards side by side: the search makes all children of a node in the lanes of a vector.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use quatre_board::Bits;

/// A vector of 64-bit lanes, which hold bitboards, halves of bitboards, or small signed numbers.
pub trait Numbers: Bits<Word = u64> {
    /// How many lanes it has.
    const LANES: usize;

    /// Reads the first `LANES` words.
    fn load(words: &[u64]) -> Self;
    /// Writes the first `LANES` words.
    fn store(self, words: &mut [u64]);
    /// The number of set bits in each lane.
    fn ones(self) -> Self;
    /// The mask of the lanes whose top bit is set.
    fn negative(self) -> Self;
    /// For a mask: one bit for each lane that is set.
    fn flags(self) -> u32;

    /// Reads the first `LANES` of these words, each as a relaxed load does.
    #[inline(always)]
    fn load_shared(words: &[AtomicU64]) -> Self {
        let mut copies = [0; 8];
        for (copy, word) in copies.iter_mut().zip(&words[..Self::LANES]) {
            *copy = word.load(Relaxed);
        }
        Self::load(&copies)
    }

    /// The mask of the lanes whose bit is set in `flags`.
    #[inline(always)]
    fn from_flags(flags: u32) -> Self {
        (Self::splat(flags.into()) & Self::load(&[1, 2, 4, 8, 16, 32, 64, 128])).some()
    }

    /// The bits that any lane has.
    #[inline(always)]
    fn union(self) -> u64 {
        let mut words = [0; 8];
        self.store(&mut words);
        words.iter().fold(0, |union, word| union | word)
    }

    /// `value` in every lane.
    #[inline(always)]
    fn number(value: i32) -> Self {
        Self::splat(i64::from(value) as u64)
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

/// A vector of bitboards of 64 or 128 bits. Whatever their width, numbers about them take 64.
pub trait Lanes: Bits {
    /// The vector with a number for each of them.
    type Numbers: Numbers;

    /// The low 64 bits of each lane. Of a mask, that is the same mask for numbers.
    fn low(self) -> Self::Numbers;
    /// The bits above those.
    fn high(self) -> Self::Numbers;
    /// The bitboards with these halves.
    fn join(low: Self::Numbers, high: Self::Numbers) -> Self;
    /// The number of cells in each lane.
    fn counts(self) -> Self::Numbers;

    /// A mask for numbers, as one for bitboards.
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
