//! Four lanes with AVX2 and eight with AVX-512.
//!
//! These types execute instructions that a CPU may lack. They are private to this folder, and
//! reach other code only as the vectors of a `Cpu` whose features were detected.

use std::arch::asm;
use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};
use std::sync::atomic::AtomicU64;

use quatre_board::{Bits, fused};

use crate::isa::lanes::Numbers;

/// Four bitboards in an AVX2 register.
#[derive(Clone, Copy)]
pub struct Four(__m256i);

/// Eight bitboards in an AVX-512 register. `POPCNT` says whether the CPU has an instruction that counts the bits of each lane.
#[derive(Clone, Copy)]
pub struct Eight<const POPCNT: bool>(__m512i);

/// Wraps a call of vector intrinsics in `unsafe`. The intrinsics must work on registers alone, and touch no memory.
macro_rules! registers {
    ($code:expr) => {
        // SAFETY: the CPU has these instructions (see the module's comment); no memory is touched.
        unsafe { $code }
    };
}

macro_rules! operators {
    ([$($generics:tt)*] $vector:ty, $and:ident, $or:ident, $xor:ident, $shl:ident, $shr:ident) => {
        operators!(@bitwise [$($generics)*] $vector, BitAnd bitand $and);
        operators!(@bitwise [$($generics)*] $vector, BitOr bitor $or);
        operators!(@bitwise [$($generics)*] $vector, BitXor bitxor $xor);
        operators!(@shift [$($generics)*] $vector, Shl shl $shl);
        operators!(@shift [$($generics)*] $vector, Shr shr $shr);

        impl<$($generics)*> Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(!0)
            }
        }
    };
    (@bitwise [$($generics:tt)*] $vector:ty, $operator:ident $method:ident $intrinsic:ident) => {
        impl<$($generics)*> $operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(registers!($intrinsic(self.0, other.0)))
            }
        }
    };
    (@shift [$($generics:tt)*] $vector:ty, $operator:ident $method:ident $intrinsic:ident) => {
        impl<$($generics)*> $operator<u32> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, by: u32) -> Self {
                fused!(Self, Self(registers!($intrinsic(self.0, Self::splat(by.into()).0))))
            }
        }
    };
}

operators!([] Four, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256,
    _mm256_sllv_epi64, _mm256_srlv_epi64);
operators!([const POPCNT: bool] Eight<POPCNT>, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512,
    _mm512_sllv_epi64, _mm512_srlv_epi64);

/// Implements `Numbers::load_shared` in assembly, because Rust has no atomic load of a vector.
macro_rules! load_shared {
    ($feature:literal, $vector:ty, $class:ident, $instruction:literal) => {
        #[inline(always)]
        fn load_shared(words: &[AtomicU64]) -> Self {
            #[inline]
            #[target_feature(enable = $feature)]
            fn load(words: &[AtomicU64; size_of::<$vector>() / 8]) -> $vector {
                let vector;
                // SAFETY: it reads these words and no more. Each is aligned, so is read whole, as by a relaxed load.
                unsafe {
                    asm!($instruction, out($class) vector, in(reg) words, options(nostack, preserves_flags, readonly));
                }
                vector
            }
            // SAFETY: the CPU has this feature (see the module's comment).
            Self(unsafe { load(words.first_chunk().expect("there is a word for each lane")) })
        }
    };
}

/// A lookup table of sixteen bytes, in which byte n is the number of set bits in n.
const NIBBLE_COUNTS: [i64; 2] = [0x0302_0201_0201_0100, 0x0403_0302_0302_0201];
const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

/// Implements [`Bits::fused`], which runs a closure inside a function that is compiled with the CPU `$features` enabled.
macro_rules! fused_with {
    ($features:literal) => {
        #[inline(always)]
        fn fused<R>(work: impl FnOnce() -> R) -> R {
            #[inline]
            #[target_feature(enable = $features)]
            fn enabled<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: the CPU has these instructions (see the module's comment).
            unsafe { enabled(work) }
        }
    };
}

impl Four {
    #[inline(always)]
    fn repeat([low, high]: [i64; 2]) -> __m256i {
        registers!(_mm256_set_epi64x(high, low, high, low))
    }
}

impl Bits for Four {
    type Word = u64;
    fused_with!("avx2");

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(registers!(_mm256_set1_epi64x(word as i64)))
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(registers!(_mm256_add_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(registers!(_mm256_sub_epi64(self.0, other.0)))
    }
    #[inline(always)]
    fn none(self) -> Self {
        Self(registers!(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())))
    }
}

impl Numbers for Four {
    const LANES: usize = 4;

    load_shared!("avx2", __m256i, ymm_reg, "vmovdqu {}, [{}]");

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        // SAFETY: the slice is checked to hold four words, and the load needs no alignment.
        Self(unsafe { _mm256_loadu_si256(words[..4].as_ptr().cast()) })
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: the slice is checked to hold four words, and the store needs no alignment.
        unsafe { _mm256_storeu_si256(words[..4].as_mut_ptr().cast(), self.0) }
    }
    #[inline(always)]
    fn ones(self) -> Self {
        let (table, nibbles) = (Self::repeat(NIBBLE_COUNTS), Self::splat(LOW_NIBBLES));
        let low = registers!(_mm256_shuffle_epi8(table, (self & nibbles).0));
        let high = registers!(_mm256_shuffle_epi8(table, ((self >> 4) & nibbles).0));
        Self(registers!(_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256())))
    }
    #[inline(always)]
    fn less(self, other: Self) -> Self {
        Self(registers!(_mm256_cmpgt_epi64(other.0, self.0)))
    }
    #[inline(always)]
    fn negative(self) -> Self {
        Self(registers!(_mm256_cmpgt_epi64(_mm256_setzero_si256(), self.0)))
    }
    #[inline(always)]
    fn flags(self) -> u32 {
        registers!(_mm256_movemask_pd(_mm256_castsi256_pd(self.0))) as u32
    }
}

impl<const POPCNT: bool> Eight<POPCNT> {
    #[inline(always)]
    fn repeat([low, high]: [i64; 2]) -> __m512i {
        registers!(_mm512_set4_epi64(high, low, high, low))
    }
}

impl<const POPCNT: bool> Bits for Eight<POPCNT> {
    type Word = u64;
    fused_with!("avx512f,avx512bw,avx512dq,avx512vl");

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(registers!(_mm512_set1_epi64(word as i64)))
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(registers!(_mm512_add_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(registers!(_mm512_sub_epi64(self.0, other.0)))
    }
    #[inline(always)]
    fn none(self) -> Self {
        Self(registers!(_mm512_movm_epi64(_mm512_testn_epi64_mask(self.0, self.0))))
    }
}

impl<const POPCNT: bool> Numbers for Eight<POPCNT> {
    const LANES: usize = 8;

    load_shared!("avx512f", __m512i, zmm_reg, "vmovdqu64 {}, [{}]");

    #[inline(always)]
    fn from_flags(flags: u32) -> Self {
        Self(registers!(_mm512_movm_epi64(flags as u8)))
    }
    #[inline(always)]
    fn less(self, other: Self) -> Self {
        Self(registers!(_mm512_movm_epi64(_mm512_cmplt_epi64_mask(self.0, other.0))))
    }
    #[inline(always)]
    fn union(self) -> u64 {
        registers!(_mm512_reduce_or_epi64(self.0)) as u64
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        // SAFETY: the slice is checked to hold eight words, and the load needs no alignment.
        Self(unsafe { _mm512_loadu_si512(words[..8].as_ptr().cast()) })
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: the slice is checked to hold eight words, and the store needs no alignment.
        unsafe { _mm512_storeu_si512(words[..8].as_mut_ptr().cast(), self.0) }
    }
    #[inline(always)]
    fn ones(self) -> Self {
        if POPCNT {
            return Self(registers!(_mm512_popcnt_epi64(self.0)));
        }
        let (table, nibbles) = (Self::repeat(NIBBLE_COUNTS), Self::splat(LOW_NIBBLES));
        let low = registers!(_mm512_shuffle_epi8(table, (self & nibbles).0));
        let high = registers!(_mm512_shuffle_epi8(table, ((self >> 4) & nibbles).0));
        Self(registers!(_mm512_sad_epu8(_mm512_add_epi8(low, high), _mm512_setzero_si512())))
    }
    #[inline(always)]
    fn negative(self) -> Self {
        Self(registers!(_mm512_srai_epi64::<63>(self.0)))
    }
    #[inline(always)]
    fn flags(self) -> u32 {
        registers!(_mm512_movepi64_mask(self.0)).into()
    }
}
