use std::arch::aarch64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use quatre_board::Bits;

use crate::isa::lanes::Numbers;
use crate::isa::two::{operator, two_lanes};

/// Two 64-bit bitboards in a NEON register.
#[derive(Clone, Copy)]
pub struct Two(uint64x2_t);

/// Wraps a call of NEON intrinsics in `unsafe`. The intrinsics must work on registers alone, and touch no memory.
macro_rules! registers {
    ($code:expr) => {
        // SAFETY: this module is compiled only for targets with NEON; no memory is touched.
        unsafe { $code }
    };
}

operator!(BitAnd, bitand, |self, other: Two| registers!(vandq_u64(self.0, other.0)));
operator!(BitOr, bitor, |self, other: Two| registers!(vorrq_u64(self.0, other.0)));
operator!(BitXor, bitxor, |self, other: Two| registers!(veorq_u64(self.0, other.0)));
operator!(Not, not, |self| registers!(veorq_u64(self.0, vdupq_n_u64(!0))));
operator!(Shl<u32>, shl, |self, by: u32| registers!(vshlq_u64(self.0, vdupq_n_s64(by.into()))));
operator!(Shr<u32>, shr, |self, by: u32| registers!(vshlq_u64(
    self.0,
    vdupq_n_s64(-i64::from(by))
)));

impl Bits for Two {
    type Word = u64;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Two(registers!(vdupq_n_u64(word)))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Two(registers!(vaddq_u64(self.0, other.0)))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Two(registers!(vsubq_u64(self.0, other.0)))
    }

    #[inline(always)]
    fn none(self) -> Self {
        Two(registers!(vceqzq_u64(self.0)))
    }
}

impl Numbers for Two {
    two_lanes!();

    #[inline(always)]
    fn ones(self) -> Self {
        let bytes = registers!(vcntq_u8(vreinterpretq_u8_u64(self.0)));
        Two(registers!(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(bytes)))))
    }

    #[inline(always)]
    fn negative(self) -> Self {
        Two(registers!(vcltzq_s64(vreinterpretq_s64_u64(self.0))))
    }

    #[inline(always)]
    fn flags(self) -> u32 {
        registers!(vaddvq_u64((self & Two::load(&[1, 2])).0)) as u32
    }
}
