//! The arithmetic of a network with one hidden layer, in integers that every CPU agrees on.

/// The number of hidden units.
pub const HIDDEN: usize = 16;

/// Four bytes for each hidden unit.
pub type Row = [[u8; 4]; HIDDEN];

/// The weights for `GROUPS` groups of four unsigned bytes.
///
/// Each unit sums its products in two wrapping 16-bit halves, one for the first two bytes of every
/// group and one for the last two, because that is what the x86 instructions do.
#[derive(Clone, Copy, Debug)]
pub struct Layer<'a, const GROUPS: usize> {
    /// Signed bytes, for each input of the group.
    weights: &'a [Row; GROUPS],
    /// Little-endian `i32`, as are the output's weights.
    biases: &'a Row,
    outputs: &'a Row,
}

impl<'a, const GROUPS: usize> Layer<'a, GROUPS> {
    /// The layer in `GROUPS + 2` rows.
    #[inline(always)]
    pub fn new(rows: &'a [Row]) -> Self {
        let (weights, rest) = rows.split_first_chunk().expect("a row for each group");
        Layer { weights, biases: &rest[0], outputs: &rest[1] }
    }

    /// The output, in plain code.
    #[inline]
    pub fn evaluate(&self, inputs: [u32; GROUPS]) -> i32 {
        let mut halves = [[0_i16; 2]; HIDDEN];
        for (row, group) in self.weights.iter().zip(inputs) {
            let [a, b, c, d] = group.to_le_bytes().map(i16::from);
            for (sums, weights) in halves.iter_mut().zip(row) {
                let [p, q, r, s] = weights.map(|byte| i16::from(byte as i8));
                sums[0] = sums[0].wrapping_add((a * p).saturating_add(b * q));
                sums[1] = sums[1].wrapping_add((c * r).saturating_add(d * s));
            }
        }
        (0..HIDDEN).fold(0_i32, |total, unit| {
            let sum = i32::from(halves[unit][0]) + i32::from(halves[unit][1]);
            let active = (sum + i32::from_le_bytes(self.biases[unit])).max(0);
            total.wrapping_add(active.wrapping_mul(i32::from_le_bytes(self.outputs[unit])))
        })
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{HIDDEN, Layer};

    impl<const GROUPS: usize> Layer<'_, GROUPS> {
        /// The same output, eight units at a time.
        #[inline]
        #[target_feature(enable = "avx2")]
        pub fn evaluate_avx2(&self, inputs: [u32; GROUPS]) -> i32 {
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
        pub fn evaluate_avx512(&self, inputs: [u32; GROUPS]) -> i32 {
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
}
