use std::arch::wasm32::*;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use quatre_board::Bits;

use crate::isa::lanes::Numbers;
use crate::isa::two::{operator, two_lanes};

/// Two 64-bit bitboards in a WebAssembly vector register.
#[derive(Clone, Copy)]
pub struct Two(v128);

operator!(BitAnd, bitand, |self, other: Two| v128_and(self.0, other.0));
operator!(BitOr, bitor, |self, other: Two| v128_or(self.0, other.0));
operator!(BitXor, bitxor, |self, other: Two| v128_xor(self.0, other.0));
operator!(Not, not, |self| v128_not(self.0));
operator!(Shl<u32>, shl, |self, by: u32| u64x2_shl(self.0, by));
operator!(Shr<u32>, shr, |self, by: u32| u64x2_shr(self.0, by));

impl Bits for Two {
    type Word = u64;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Two(u64x2_splat(word))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Two(u64x2_add(self.0, other.0))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Two(u64x2_sub(self.0, other.0))
    }

    #[inline(always)]
    fn none(self) -> Self {
        Two(u64x2_eq(self.0, u64x2_splat(0)))
    }
}

impl Numbers for Two {
    two_lanes!();

    #[inline(always)]
    fn ones(self) -> Self {
        let halves =
            Two(u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(u8x16_popcnt(self.0))));
        halves.plus(halves << 32) >> 32
    }

    #[inline(always)]
    fn negative(self) -> Self {
        Two(i64x2_shr(self.0, 63))
    }

    #[inline(always)]
    fn flags(self) -> u32 {
        u64x2_bitmask(self.0).into()
    }
}
