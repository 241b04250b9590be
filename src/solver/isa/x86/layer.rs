//! A network's layer with AVX2 and AVX-512.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::solver::isa::layer::{HIDDEN, Layer};

impl<const GROUPS: usize> Layer<'_, GROUPS> {
    /// The same output, eight units at a time.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn evaluate_avx2(&self, inputs: [u32; GROUPS]) -> i32 {
        type Parts = [__m256i; HIDDEN / 8];
        let mut total = _mm256_setzero_si256();
        for part in 0..HIDDEN / 8 {
            let mut halves = _mm256_setzero_si256();
            for (&row, group) in self.weights.iter().zip(inputs) {
                let products = _mm256_maddubs_epi16(
                    _mm256_set1_epi32(group as i32),
                    cast::<_, Parts>(row)[part],
                );
                halves = _mm256_add_epi16(halves, products);
            }
            let sums = _mm256_madd_epi16(halves, _mm256_set1_epi16(1));
            let sums = _mm256_add_epi32(sums, cast::<_, Parts>(*self.biases)[part]);
            let active = _mm256_max_epi32(sums, _mm256_setzero_si256());
            let outputs = cast::<_, Parts>(*self.outputs)[part];
            total = _mm256_add_epi32(total, _mm256_mullo_epi32(active, outputs));
        }
        cast::<_, [i32; 8]>(total).into_iter().fold(0, i32::wrapping_add)
    }

    /// The same output, sixteen units at a time.
    #[inline]
    #[target_feature(enable = "avx512f,avx512bw")]
    pub(super) fn evaluate_avx512(&self, inputs: [u32; GROUPS]) -> i32 {
        type Parts = [__m512i; HIDDEN / 16];
        let mut total = _mm512_setzero_si512();
        for part in 0..HIDDEN / 16 {
            let mut halves = _mm512_setzero_si512();
            for (&row, group) in self.weights.iter().zip(inputs) {
                let products = _mm512_maddubs_epi16(
                    _mm512_set1_epi32(group as i32),
                    cast::<_, Parts>(row)[part],
                );
                halves = _mm512_add_epi16(halves, products);
            }
            let sums = _mm512_madd_epi16(halves, _mm512_set1_epi16(1));
            let sums = _mm512_add_epi32(sums, cast::<_, Parts>(*self.biases)[part]);
            let active = _mm512_max_epi32(sums, _mm512_setzero_si512());
            let outputs = cast::<_, Parts>(*self.outputs)[part];
            total = _mm512_add_epi32(total, _mm512_mullo_epi32(active, outputs));
        }
        _mm512_reduce_add_epi32(total)
    }
}
