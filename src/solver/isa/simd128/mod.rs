//! WebAssembly's simd128, which is chosen when compiling: `-C target-feature=+simd128`.

mod lanes;

use std::arch::wasm32::*;

use bytemuck::cast;

#[cfg(not(target_feature = "atomics"))]
use super::bucket::Bucket;
use super::cpu::Cpu;
use super::layer::{HIDDEN, Layer};
use super::wide::Wide;
use lanes::Two;

/// Two children at a time.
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
    fn evaluate<const N: usize>(self, layer: &Layer<'_, N>, inputs: [u32; N]) -> i32 {
        type Parts = [v128; HIDDEN / 4];
        let mut halves = [i16x8_splat(0); HIDDEN / 4];
        for (&row, group) in layer.weights.iter().zip(inputs) {
            let [first, second] = [group, group >> 8].map(|bytes| u32x4_splat(bytes & 0x00ff_00ff));
            for (sums, weights) in halves.iter_mut().zip(cast::<_, Parts>(row)) {
                let low = i16x8_mul(first, i16x8_shr(i16x8_shl(weights, 8), 8));
                *sums =
                    i16x8_add(*sums, i16x8_add_sat(low, i16x8_mul(second, i16x8_shr(weights, 8))));
            }
        }
        let [biases, outputs] = [layer.biases, layer.outputs].map(|&row| cast::<_, Parts>(row));
        let mut total = i32x4_splat(0);
        for part in 0..HIDDEN / 4 {
            let sums = i32x4_add(i32x4_extadd_pairwise_i16x8(halves[part]), biases[part]);
            total = i32x4_add(total, i32x4_mul(i32x4_max(sums, i32x4_splat(0)), outputs[part]));
        }
        cast::<_, [i32; 4]>(total).into_iter().fold(0, i32::wrapping_add)
    }

    #[cfg(not(target_feature = "atomics"))]
    #[inline(always)]
    fn read(self, bucket: &Bucket) -> [u128; 4] {
        // SAFETY: without atomics a module has one thread, so nothing writes meanwhile.
        bucket.0.each_ref().map(|entry| unsafe { *entry.as_ptr() })
    }

    #[cfg(not(target_feature = "atomics"))]
    #[inline(always)]
    fn write(self, bucket: &Bucket, slot: usize, entry: u128) {
        // SAFETY: without atomics a module has one thread, so nothing reads meanwhile.
        unsafe { *bucket.0[slot].as_ptr() = entry }
    }
}
