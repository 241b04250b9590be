//! The arithmetic of a network's layers.

use crate::isa::{Cpu, Row};

/// The bytes of a file of weights, where rows can be read from them.
#[repr(align(64))]
pub struct Aligned<T: ?Sized>(pub T);

/// Weights that are read from the front, in the order in which training wrote them.
pub struct Weights<'a>(pub &'a [Row]);

impl<'a> Weights<'a> {
    /// The next `count` groups of `N` rows.
    #[inline(always)]
    pub fn take<const N: usize>(&mut self, count: usize) -> &'a [[Row; N]] {
        self.0.split_off(..N * count).expect("the weights fit the network").as_chunks().0
    }
}

/// Adds each group of four input bytes to `sums`, by its own rows of `weights`.
#[inline(always)]
pub fn accumulate<C: Cpu, const N: usize>(
    cpu: C,
    mut sums: [Row; N],
    inputs: &[u32],
    weights: &[[Row; N]],
) -> [Row; N] {
    for (&group, rows) in inputs.iter().zip(weights) {
        for block in 0..N {
            sums[block] = cpu.add_products(sums[block], group, &rows[block]);
        }
    }
    sums
}

/// The sums as the next layer's inputs: shifted down, and held to 0 to 127.
#[inline(always)]
pub fn activate<C: Cpu, const N: usize>(cpu: C, sums: [Row; N], shift: u32) -> [[u32; 4]; N] {
    let mut groups = [[0; 4]; N];
    for block in 0..N {
        groups[block] = cpu.narrow(sums[block], shift);
    }
    groups
}

/// The two outputs: the positive `sums` by the next two groups of `weights`, and then their biases.
/// Those are in 65,536ths.
#[inline(always)]
pub fn outputs<C: Cpu, const N: usize>(
    cpu: C,
    sums: [Row; N],
    weights: &mut Weights<'_>,
) -> [i32; 2] {
    let (by_output, [biases]) = (weights.take::<N>(2), &weights.take(1)[0]);
    let mut totals = [[0; 16]; 2];
    for (total, weights) in totals.iter_mut().zip(by_output) {
        for block in 0..N {
            *total = cpu.add_positive(*total, sums[block], &weights[block]);
        }
    }
    let [first, second] = cpu.add_up(totals);
    [first.wrapping_add(biases[0]) >> 16, second.wrapping_add(biases[1]) >> 16]
}
