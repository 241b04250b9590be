use quatre_board::Word;

use super::lanes::{Lanes, Numbers};

/// Sixteen 32-bit values of a neural network layer: either sixteen sums, or four signed bytes of weights for each of them.
pub type Row = [i32; 16];

/// An instruction set, such as AVX2. A value of the type can exist only if this machine has the set.
pub trait Cpu: Copy + Send + Sync {
    /// The vector type that holds bitboards of 64 bits.
    type Narrow: Numbers;
    /// The vector type that holds bitboards of 128 bits.
    type Wide: Lanes<Word = u128>;

    /// Whether this is the non-SIMD code in a build made for a SIMD instruction set. That code runs only if the program is copied
    /// to an older machine, so it is compiled for just two [bitboard layouts](crate::layout).
    const IS_FALLBACK: bool = false;

    /// Calls `work`, which is inlined into a function compiled for this instruction set.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// Adds to each of `sums` the products of its four `weights` with the four bytes of `inputs`. Each input byte must be below
    /// 128, so that two products fit in 16 bits and every CPU gets the same result.
    #[inline(always)]
    fn add_products(self, mut sums: Row, inputs: u32, weights: &Row) -> Row {
        let [a, b, c, d] = inputs.to_le_bytes().map(i16::from);
        for (sum, weights) in sums.iter_mut().zip(weights) {
            let [p, q, r, s] = weights.to_le_bytes().map(|byte| i16::from(byte as i8));
            *sum += i32::from(a * p + b * q) + i32::from(c * r + d * s);
        }
        sums
    }

    /// Adds `max(sum, 0) * weight` to each of `totals`, element by element.
    #[inline(always)]
    fn add_positive(self, totals: Row, sums: Row, weights: &Row) -> Row {
        std::array::from_fn(|unit| {
            totals[unit].wrapping_add(sums[unit].max(0).wrapping_mul(weights[unit]))
        })
    }

    /// Returns the total of the sixteen values in each of two rows.
    #[inline(always)]
    fn add_up(self, rows: [Row; 2]) -> [i32; 2] {
        rows.map(|row| row.into_iter().fold(0, i32::wrapping_add))
    }

    /// Shifts each of `sums` right by `shift`, clamps it to 0..=127, and packs the results as sixteen bytes.
    #[inline(always)]
    fn narrow(self, sums: Row, shift: u32) -> [u32; 4] {
        bytemuck::cast(sums.map(|sum| (sum >> shift).clamp(0, 127) as u8))
    }
}

/// A bitboard type, `u64` or `u128`, that can name the SIMD vector which holds it on each instruction set.
pub trait Vectored: Word + Lanes<Numbers = u64> {
    /// The vector of these bitboards on the instruction set `C`.
    type On<C: Cpu>: Lanes<Word = Self>;
}

impl Vectored for u64 {
    type On<C: Cpu> = C::Narrow;
}

impl Vectored for u128 {
    type On<C: Cpu> = C::Wide;
}

/// Asks the processor to load `place` into its cache. On architectures with no such instruction, it does nothing.
#[inline(always)]
pub fn prefetch<T>(#[allow(unused_variables)] place: &T) {
    // SAFETY: every x86-64 has SSE, and a prefetch has no effect that a program can see.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    // SAFETY: a prefetch has no effect that a program can see.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) place, options(nostack, preserves_flags, readonly));
    }
}
