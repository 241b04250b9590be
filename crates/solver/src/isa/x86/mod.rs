mod lanes;
mod layers_avx2;
mod layers_avx512;

use lanes::{Eight, Four};

use super::cpu::{Cpu, Row};
use super::wide::Wide;

/// The AVX2 instruction set, together with the scalar bit instructions of its generation: BMI1, BMI2, LZCNT and POPCNT.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

/// The AVX-512 instruction set. `POPCNT` says whether it includes VPOPCNTDQ, which counts the bits of each lane, and
/// VNNI, which multiplies and adds bytes.
#[derive(Clone, Copy, Debug)]
pub struct Avx512<const POPCNT: bool>(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2(()))
    }
}

impl<const POPCNT: bool> Avx512<POPCNT> {
    pub fn detect() -> Option<Self> {
        let present = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && (!POPCNT
                || is_x86_feature_detected!("avx512vpopcntdq")
                    && is_x86_feature_detected!("avx512vnni"));
        present.then_some(Avx512(()))
    }
}

macro_rules! cpu {
    ($cpu:ty, $vector:ty, $layers:ident, $add_products:ident, $features:literal) => {
        impl Cpu for $cpu {
            type Narrow = $vector;
            type Wide = Wide<$vector>;

            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                #[target_feature(enable = $features)]
                fn enabled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `self` comes from `detect`, which found these features.
                unsafe { enabled(work) }
            }

            #[inline(always)]
            fn add_products(self, sums: Row, inputs: u32, weights: &Row) -> Row {
                // SAFETY: `self` proves the features that this function needs.
                unsafe { $layers::$add_products(sums, inputs, weights) }
            }

            #[inline(always)]
            fn add_positive(self, totals: Row, sums: Row, weights: &Row) -> Row {
                // SAFETY: `self` proves the features that this function needs.
                unsafe { $layers::add_positive(totals, sums, weights) }
            }

            #[inline(always)]
            fn add_up(self, rows: [Row; 2]) -> [i32; 2] {
                // SAFETY: `self` proves the features that this function needs.
                unsafe { $layers::add_up(rows) }
            }

            #[inline(always)]
            fn narrow(self, sums: Row, shift: u32) -> [u32; 4] {
                // SAFETY: `self` proves the features that this function needs.
                unsafe { $layers::narrow(sums, shift) }
            }
        }
    };
}

cpu!(Avx2, Four, layers_avx2, add_products, "avx2,bmi1,bmi2,lzcnt,popcnt");
cpu!(
    Avx512<false>,
    Eight<false>,
    layers_avx512,
    add_products,
    "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt"
);
cpu!(
    Avx512<true>,
    Eight<true>,
    layers_avx512,
    add_products_at_once,
    "avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq,avx512vnni,bmi1,bmi2,lzcnt,popcnt"
);
