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
    pub(super) weights: &'a [Row; GROUPS],
    /// Little-endian `i32`, as are the output's weights.
    pub(super) biases: &'a Row,
    pub(super) outputs: &'a Row,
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
