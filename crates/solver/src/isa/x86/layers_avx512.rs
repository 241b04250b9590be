//! The arithmetic of a network's layers with AVX-512. `Cpu` says what each function does.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::isa::cpu::Row;

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512dq")]
pub fn add_products(sums: Row, inputs: u32, weights: &Row) -> Row {
    let pairs = _mm512_maddubs_epi16(_mm512_set1_epi32(inputs as i32), cast(*weights));
    cast(_mm512_add_epi32(cast(sums), _mm512_madd_epi16(pairs, _mm512_set1_epi16(1))))
}

/// Does what [`add_products`] does in one instruction.
#[inline]
#[target_feature(enable = "avx512f,avx512vnni")]
pub fn add_products_at_once(sums: Row, inputs: u32, weights: &Row) -> Row {
    cast(_mm512_dpbusd_epi32(cast(sums), _mm512_set1_epi32(inputs as i32), cast(*weights)))
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512dq")]
pub fn add_positive(totals: Row, sums: Row, weights: &Row) -> Row {
    let positive = _mm512_max_epi32(cast(sums), _mm512_setzero_si512());
    cast(_mm512_add_epi32(cast(totals), _mm512_mullo_epi32(positive, cast(*weights))))
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512dq")]
pub fn add_up([first, second]: [Row; 2]) -> [i32; 2] {
    let eight = |row: __m512i| {
        _mm256_add_epi32(_mm512_castsi512_si256(row), _mm512_extracti64x4_epi64::<1>(row))
    };
    super::layers_avx2::add_up_eights(eight(cast(first)), eight(cast(second)))
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512dq")]
pub fn narrow(sums: Row, shift: u32) -> [u32; 4] {
    let bytes =
        _mm512_cvtsepi32_epi8(_mm512_sra_epi32(cast(sums), _mm_cvtsi32_si128(shift as i32)));
    cast(_mm_max_epi8(bytes, _mm_setzero_si128()))
}
