//! The x86-64 instruction sets.

mod lanes;
mod layer;

use std::arch::asm;
use std::arch::x86_64::*;
use std::mem::transmute;

use super::bucket::Bucket;
use super::cpu::Cpu;
use super::layer::Layer;
use super::wide::Wide;
use lanes::{Eight, Four};

/// AVX2, with the scalar bit instructions of its generation.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

/// AVX-512. `POPCNT` is whether it can count the bits of a lane.
#[derive(Clone, Copy, Debug)]
pub struct Avx512<const POPCNT: bool>(());

impl Avx2 {
    /// Whether this machine has it.
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
            // True where an aligned 16-byte move is atomic, or can be made so.
            && portable_atomic::AtomicU128::is_lock_free();
        present.then_some(Avx2(()))
    }
}

impl<const POPCNT: bool> Avx512<POPCNT> {
    /// Whether this machine has it.
    pub fn detect() -> Option<Self> {
        let present = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && (!POPCNT || is_x86_feature_detected!("avx512vpopcntdq"));
        present.then_some(Avx512(()))
    }
}

macro_rules! cpu {
    ($cpu:ty, $vector:ty, $evaluate:ident, $features:literal) => {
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
            fn evaluate<const N: usize>(self, layer: &Layer<'_, N>, inputs: [u32; N]) -> i32 {
                // SAFETY: `self` proves the features that this function needs.
                unsafe { layer.$evaluate(inputs) }
            }

            #[inline(always)]
            fn read(self, bucket: &Bucket) -> [u128; 4] {
                // SAFETY: `self` proves AVX2, and any 16 bytes are a `u128`.
                unsafe { transmute(read(bucket)) }
            }

            #[inline(always)]
            fn write(self, bucket: &Bucket, slot: usize, entry: u128) {
                // SAFETY: `self` proves AVX2.
                unsafe { write(bucket, slot, entry) }
            }

            #[inline(always)]
            fn find(self, bucket: &Bucket, mask: u128, wanted: u128) -> u64 {
                // SAFETY: `self` proves AVX2.
                unsafe { find(bucket, mask, wanted) }
            }
        }
    };
}

cpu!(Avx2, Four, evaluate_avx2, "avx2,bmi1,bmi2,lzcnt,popcnt");
cpu!(
    Avx512<false>,
    Eight<false>,
    evaluate_avx512,
    "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt"
);
cpu!(
    Avx512<true>,
    Eight<true>,
    evaluate_avx512,
    "avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq,bmi1,bmi2,lzcnt,popcnt"
);

// Intel and AMD guarantee that an aligned 16-byte move is atomic on every CPU with AVX. These are
// the instructions of `AtomicU128`'s relaxed load and store, without the call that selects them.

#[inline]
#[target_feature(enable = "avx2")]
fn read(bucket: &Bucket) -> [__m128i; 4] {
    let (a, b, c, d);
    // SAFETY: the four loads are aligned, atomic, and inside the bucket.
    unsafe {
        asm!(
            "vmovdqa {a}, [{at}]",
            "vmovdqa {b}, [{at} + 16]",
            "vmovdqa {c}, [{at} + 32]",
            "vmovdqa {d}, [{at} + 48]",
            at = in(reg) bucket,
            a = out(xmm_reg) a, b = out(xmm_reg) b, c = out(xmm_reg) c, d = out(xmm_reg) d,
            options(nostack, preserves_flags, readonly),
        );
    }
    [a, b, c, d]
}

#[inline]
#[target_feature(enable = "avx2")]
fn write(bucket: &Bucket, slot: usize, entry: u128) {
    let entry = _mm_set_epi64x((entry >> 64) as i64, entry as i64);
    // SAFETY: the store is aligned and atomic, and its target is an atomic.
    unsafe {
        asm!(
            "vmovdqa [{at}], {entry}",
            at = in(reg) bucket.0[slot].as_ptr(),
            entry = in(xmm_reg) entry,
            options(nostack, preserves_flags),
        );
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn find(bucket: &Bucket, mask: u128, wanted: u128) -> u64 {
    let [a, b, c, d] = read(bucket);
    let (left, right) = (_mm256_set_m128i(b, a), _mm256_set_m128i(d, c));
    let (low, high) = (_mm256_unpacklo_epi64(left, right), _mm256_unpackhi_epi64(left, right));
    let matching = |halves, shift: u32| {
        let masked = _mm256_and_si256(halves, _mm256_set1_epi64x((mask >> shift) as i64));
        _mm256_cmpeq_epi64(masked, _mm256_set1_epi64x((wanted >> shift) as i64))
    };
    let found = _mm256_and_si256(low, _mm256_and_si256(matching(low, 0), matching(high, 64)));
    // Two threads can store one key twice. Such entries differ only in their low 32 bits, so the
    // maximum of those is one entry's, where an `or` would mix them.
    let two = _mm_max_epu32(_mm256_castsi256_si128(found), _mm256_extracti128_si256::<1>(found));
    _mm_cvtsi128_si64(_mm_max_epu32(two, _mm_unpackhi_epi64(two, two))) as u64
}
