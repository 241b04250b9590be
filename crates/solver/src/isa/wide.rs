use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use quatre_board::{Bits, fused};

use super::lanes::{Lanes, Numbers};

/// A vector of 128-bit bitboards, held as one vector of their low halves and one of their high halves.
#[derive(Clone, Copy)]
pub struct Wide<V> {
    low: V,
    high: V,
}

macro_rules! by_halves {
    ($($operator:ident $method:ident),*) => {$(
        impl<V: Bits> $operator for Wide<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                fused!(V, Wide { low: self.low.$method(other.low), high: self.high.$method(other.high) })
            }
        }
    )*};
}

by_halves!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<V: Bits> Not for Wide<V> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        fused!(V, Wide { low: !self.low, high: !self.high })
    }
}

impl<V: Bits> Shl<u32> for Wide<V> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, by: u32) -> Self {
        fused!(V, Wide { low: self.low << by, high: (self.high << by) | (self.low >> (64 - by)) })
    }
}

impl<V: Bits> Shr<u32> for Wide<V> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, by: u32) -> Self {
        fused!(V, Wide { low: (self.low >> by) | (self.high << (64 - by)), high: self.high >> by })
    }
}

impl<V: Numbers> Bits for Wide<V> {
    type Word = u128;

    #[inline(always)]
    fn fused<R>(work: impl FnOnce() -> R) -> R {
        V::fused(work)
    }

    #[inline(always)]
    fn splat(word: u128) -> Self {
        Wide { low: V::splat(word as u64), high: V::splat((word >> 64) as u64) }
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        fused!(V, {
            let low = self.low.plus(other.low);
            let carry = (self.low ^ other.low).select(!low, self.low) >> 63;
            Wide { low, high: self.high.plus(other.high).plus(carry) }
        })
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        fused!(V, {
            let low = self.low.minus(other.low);
            let borrow = (self.low ^ other.low).select(other.low, low) >> 63;
            Wide { low, high: self.high.minus(other.high).minus(borrow) }
        })
    }
    #[inline(always)]
    fn none(self) -> Self {
        let mask = (self.low | self.high).none();
        Wide { low: mask, high: mask }
    }
}

impl<V: Numbers> Lanes for Wide<V> {
    type Numbers = V;

    #[inline(always)]
    fn low(self) -> V {
        self.low
    }

    #[inline(always)]
    fn high(self) -> V {
        self.high
    }

    #[inline(always)]
    fn join(low: V, high: V) -> Self {
        Wide { low, high }
    }

    #[inline(always)]
    fn counts(self) -> V {
        self.low.ones().plus(self.high.ones())
    }
}
