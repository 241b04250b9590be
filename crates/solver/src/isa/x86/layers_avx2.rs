//! The arithmetic of a network's layers with AVX2. `Cpu` says what each function does.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::isa::cpu::Row;

type Halves = [__m256i; 2];

#[inline]
#[target_feature(enable = "avx2")]
pub fn add_products(sums: Row, inputs: u32, weights: &Row) -> Row {
    let (mut sums, weights): (Halves, Halves) = (cast(sums), cast(*weights));
    for half in 0..2 {
        let pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(inputs as i32), weights[half]);
        sums[half] = _mm256_add_epi32(sums[half], _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
    }
    cast(sums)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn add_positive(totals: Row, sums: Row, weights: &Row) -> Row {
    let (mut totals, sums, weights): (Halves, Halves, Halves) =
        (cast(totals), cast(sums), cast(*weights));
    for half in 0..2 {
        let positive = _mm256_max_epi32(sums[half], _mm256_setzero_si256());
        totals[half] = _mm256_add_epi32(totals[half], _mm256_mullo_epi32(positive, weights[half]));
    }
    cast(totals)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn add_up(rows: [Row; 2]) -> [i32; 2] {
    let [a, b, c, d]: [__m256i; 4] = cast(rows);
    add_up_eights(_mm256_add_epi32(a, b), _mm256_add_epi32(c, d))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn add_up_eights(first: __m256i, second: __m256i) -> [i32; 2] {
    // The two rows alternate, so each further addition serves both.
    let both = _mm256_add_epi32(
        _mm256_unpacklo_epi32(first, second),
        _mm256_unpackhi_epi32(first, second),
    );
    let four = _mm_add_epi32(_mm256_castsi256_si128(both), _mm256_extracti128_si256::<1>(both));
    cast(_mm_cvtsi128_si64(_mm_add_epi32(four, _mm_unpackhi_epi64(four, four))))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn narrow(sums: Row, shift: u32) -> [u32; 4] {
    let ([low, high], shift): (Halves, _) = (cast(sums), _mm_cvtsi32_si128(shift as i32));
    let words = _mm256_packs_epi32(_mm256_sra_epi32(low, shift), _mm256_sra_epi32(high, shift));
    let bytes =
        _mm_packs_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256::<1>(words));
    cast(_mm_max_epi8(_mm_shuffle_epi32::<0b11_01_10_00>(bytes), _mm_setzero_si128()))
}
