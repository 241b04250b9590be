//! WebAssembly's simd128, which is chosen when compiling: `-C target-feature=+simd128`.

mod lanes;

use std::arch::wasm32::*;

use bytemuck::cast;
use lanes::Two;

use super::cpu::{Cpu, Row};
use super::wide::Wide;

/// WebAssembly's vector instructions, with which the search works on two child positions at a time.
#[derive(Clone, Copy, Debug)]
pub struct Simd128;

impl Cpu for Simd128 {
    type Narrow = Two;
    type Wide = Wide<Two>;

    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn add_products(self, sums: Row, inputs: u32, weights: &Row) -> Row {
        let (mut sums, weights): ([v128; 4], [v128; 4]) = (cast(sums), cast(*weights));
        let (first, second) =
            (u32x4_splat(inputs & 0x00ff_00ff), u32x4_splat(inputs >> 8 & 0x00ff_00ff));
        for (sums, weights) in sums.iter_mut().zip(weights) {
            let low = i32x4_dot_i16x8(first, i16x8_shr(i16x8_shl(weights, 8), 8));
            *sums =
                i32x4_add(*sums, i32x4_add(low, i32x4_dot_i16x8(second, i16x8_shr(weights, 8))));
        }
        cast(sums)
    }

    #[inline(always)]
    fn add_positive(self, totals: Row, sums: Row, weights: &Row) -> Row {
        let [mut totals, sums, weights]: [[v128; 4]; 3] = cast([totals, sums, *weights]);
        for part in 0..4 {
            totals[part] = i32x4_add(
                totals[part],
                i32x4_mul(i32x4_max(sums[part], i32x4_splat(0)), weights[part]),
            );
        }
        cast(totals)
    }

    #[inline(always)]
    fn add_up(self, rows: [Row; 2]) -> [i32; 2] {
        cast::<_, [[v128; 4]; 2]>(rows).map(|[a, b, c, d]| {
            let four = i32x4_add(i32x4_add(a, b), i32x4_add(c, d));
            let two = i32x4_add(four, i32x4_shuffle::<2, 3, 0, 1>(four, four));
            i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
        })
    }

    #[inline(always)]
    fn narrow(self, sums: Row, shift: u32) -> [u32; 4] {
        let [a, b, c, d] = cast::<_, [v128; 4]>(sums).map(|sums| i32x4_shr(sums, shift));
        cast(i8x16_max(
            i8x16_narrow_i16x8(i16x8_narrow_i32x4(a, b), i16x8_narrow_i32x4(c, d)),
            i8x16_splat(0),
        ))
    }
}
