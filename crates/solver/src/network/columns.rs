//! The first layers of the networks that see the board, which turn the facts about empty cells into units for each column.

use std::sync::OnceLock;

use quatre_board::Size;

use super::layers::{Weights, accumulate, activate};
use super::planes::{Cells, DEPTH};
use crate::isa::{Cpu, Row};

/// The right shift from a network layer's sums to the next layer's inputs. A weight of 1.0 is stored as 64, and an input as 128.
pub const SHIFT: u32 = 6;
/// The number of 64-byte rows of weights in the network's first layer, which maps a cell's 32 input bits to 32 hidden units.
const CELL_ROWS: usize = 2 * 32;

/// A network's first layer, precomputed: the 32 sums of weights for each value of each of the four bytes of a cell's input bits.
type Lookup = [[[i16; 32]; 256]; 4];

/// The values of `16 * N` hidden units, one byte each.
pub type Units<const N: usize> = [[u32; 4]; N];

/// The weights of a neural network whose input is the board's cells, with a lazily built lookup table for its first layer.
pub struct Seeing {
    weights: &'static [Row],
    lookup: OnceLock<Box<Lookup>>,
}

/// The hidden units of each column of the board. An all-zero column pads either edge, so that each has two neighbours.
pub struct Columns<const N: usize> {
    units: [Units<N>; Size::MAX_SIDE + 2],
    /// One bit for each column in which a line can still be won. The network computes hidden units only for those columns.
    pub live: u32,
}

impl Seeing {
    pub const fn new(weights: &'static [Row]) -> Seeing {
        Seeing { weights, lookup: OnceLock::new() }
    }

    /// Runs a network's first two layers, which turn each empty cell's input bits into 32 hidden units, and then the cells of
    /// each column into that column's units. Also returns the remaining weights, for the later layers.
    #[inline(always)]
    pub fn columns<C: Cpu, const N: usize>(
        &self,
        cpu: C,
        cells: &Cells,
    ) -> (Columns<N>, Weights<'static>) {
        let lookup = self.lookup.get_or_init(|| self.lookup());
        let mut weights = Weights(&self.weights[CELL_ROWS..]);
        let (biases, by_depth) = (weights.take::<N>(1)[0], weights.take(8 * DEPTH));
        let mut columns = Columns { units: [[[0; 4]; N]; _], live: 0 };
        for (index, column) in cells.iter().enumerate().filter(|(_, column)| column[0] != 0) {
            let mut sums = biases;
            for (&facts, weights) in
                column.iter().take_while(|&&facts| facts != 0).zip(by_depth.chunks_exact(8))
            {
                let [a, b, c, d] = facts.to_le_bytes().map(usize::from);
                let mut units = [0_u8; 32];
                for (unit, byte) in units.iter_mut().enumerate() {
                    let sum = lookup[0][a][unit]
                        + lookup[1][b][unit]
                        + lookup[2][c][unit]
                        + lookup[3][d][unit];
                    *byte = sum.clamp(0, 127) as u8;
                }
                sums = accumulate(cpu, sums, &bytemuck::cast::<_, [u32; 8]>(units), weights);
            }
            columns.units[index + 1] = activate(cpu, sums, SHIFT);
            columns.live |= 1 << index;
        }
        (columns, weights)
    }

    #[cold]
    fn lookup(&self) -> Box<Lookup> {
        let mut lookup: Box<Lookup> = bytemuck::zeroed_box();
        for (sums, facts) in
            lookup.iter_mut().zip(self.weights[..CELL_ROWS].as_flattened().chunks(8 * 32))
        {
            for value in 1..256_usize {
                let (rest, weights) =
                    (sums[value & (value - 1)], &facts[32 * value.trailing_zeros() as usize..]);
                sums[value] = std::array::from_fn(|unit| rest[unit] + weights[unit] as i16);
            }
        }
        lookup
    }
}

impl<const N: usize> Columns<N> {
    /// Returns 64 sums that mix the column `index` with its neighbours. `weights` holds the biases, then the weights for the
    /// column's own units, and then those for the mean of its two neighbours.
    #[inline(always)]
    pub fn mixed<C: Cpu>(&self, cpu: C, index: usize, weights: &[[Row; 4]]) -> [Row; 4] {
        let [left, own, right] = [0, 1, 2].map(|offset| self.units[index + offset].as_flattened());
        let mut neighbours = [[0; 4]; N];
        for (group, mean) in neighbours.as_flattened_mut().iter_mut().enumerate() {
            // This averages four bytes at once. Each byte is below 128, so no sum carries into the next byte.
            *mean = (left[group] + right[group]) >> 1 & 0x7f7f_7f7f;
        }
        let sums = accumulate(cpu, weights[0], own, &weights[1..][..4 * N]);
        accumulate(cpu, sums, neighbours.as_flattened(), &weights[1 + 4 * N..][..4 * N])
    }
}
