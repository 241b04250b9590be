//! NEON, which every 64-bit ARM has.

mod lanes;

use std::arch::aarch64::*;

use bytemuck::cast;
use lanes::Two;

use super::cpu::{Cpu, Row};
use super::wide::Wide;

/// The NEON instruction set, with which the search works on two child positions at a time.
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
    fn add_products(self, sums: Row, inputs: u32, weights: &Row) -> Row {
        let (mut sums, weights): ([int32x4_t; 4], [int16x8_t; 4]) = (cast(sums), cast(*weights));
        let (first, second) =
            (cast([inputs & 0x00ff_00ff; 4]), cast([inputs >> 8 & 0x00ff_00ff; 4]));
        for (sums, weights) in sums.iter_mut().zip(weights) {
            // SAFETY: this module is compiled only for targets with NEON; no memory is touched.
            *sums = unsafe {
                let low = vmulq_s16(first, vshrq_n_s16::<8>(vshlq_n_s16::<8>(weights)));
                vpadalq_s16(*sums, vmlaq_s16(low, second, vshrq_n_s16::<8>(weights)))
            };
        }
        cast(sums)
    }
}
