use crate::isa::{Cpu, Row};

/// A wrapper that aligns an embedded file of weights to 64 bytes, so that its bytes can be read as rows.
#[repr(align(64))]
pub struct Aligned<T: ?Sized>(pub T);

/// Gives the rows of a file of weights, which becomes part of the program.
#[macro_export]
macro_rules! rows {
    ($file:literal) => {{
        use $crate::network::layers::Aligned;
        static BYTES: &Aligned<[u8]> = &Aligned(*include_bytes!($file));
        bytemuck::cast_slice(&BYTES.0)
    }};
}

/// A cursor over a network's weights, which are read in the order in which training wrote them.
pub struct Weights<'a>(pub &'a [Row]);

impl<'a> Weights<'a> {
    #[inline(always)]
    pub fn take<const N: usize>(&mut self, count: usize) -> &'a [[Row; N]] {
        self.0.split_off(..N * count).expect("the weights fit the network").as_chunks().0
    }
}

/// Computes a dense layer: adds `inputs` times `weights` to `sums`. Each input word is four bytes, with `N` rows of weights.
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

/// Turns a layer's `sums` into the bytes that feed the next layer, by shifting each right and clamping it to 0..=127.
#[inline(always)]
pub fn activate<C: Cpu, const N: usize>(cpu: C, sums: [Row; N], shift: u32) -> [[u32; 4]; N] {
    let mut groups = [[0; 4]; N];
    for block in 0..N {
        groups[block] = cpu.narrow(sums[block], shift);
    }
    groups
}

/// Computes a network's two outputs from the positive `sums` of its last hidden layer. It takes a group of `weights` for each
/// output and then a row of biases, all scaled by 65,536.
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
