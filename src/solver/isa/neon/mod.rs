//! NEON, which every 64-bit ARM has.

mod lanes;

use std::arch::aarch64::*;

use bytemuck::cast;

use super::cpu::Cpu;
use super::layer::{HIDDEN, Layer};
use super::wide::Wide;
use lanes::Two;

/// Two children at a time.
#[derive(Clone, Copy, Debug)]
pub struct Neon;

impl Cpu for Neon {
    type Narrow = Two;
    type Wide = Wide<Two>;

    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn evaluate<const N: usize>(self, layer: &Layer<'_, N>, inputs: [u32; N]) -> i32 {
        // SAFETY: this module is compiled only for targets with NEON.
        unsafe { evaluate(layer, inputs) }
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn evaluate<const N: usize>(layer: &Layer<'_, N>, inputs: [u32; N]) -> i32 {
    let mut halves = [vdupq_n_s16(0); HIDDEN / 4];
    for (&row, group) in layer.weights.iter().zip(inputs) {
        let [first, second] = [group, group >> 8].map(|bytes| cast([bytes & 0x00ff_00ff; 4]));
        for (sums, weights) in halves.iter_mut().zip(cast::<_, [int16x8_t; HIDDEN / 4]>(row)) {
            let low = vmulq_s16(first, vshrq_n_s16::<8>(vshlq_n_s16::<8>(weights)));
            *sums = vaddq_s16(*sums, vqaddq_s16(low, vmulq_s16(second, vshrq_n_s16::<8>(weights))));
        }
    }
    let [biases, outputs] =
        [layer.biases, layer.outputs].map(|&row| cast::<_, [int32x4_t; HIDDEN / 4]>(row));
    let mut total = vdupq_n_s32(0);
    for part in 0..HIDDEN / 4 {
        let active = vmaxq_s32(vpadalq_s16(biases[part], halves[part]), vdupq_n_s32(0));
        total = vmlaq_s32(total, active, outputs[part]);
    }
    vaddvq_s32(total)
}
