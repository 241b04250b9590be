//! The guide: a larger network that sees the board, for the nodes that can afford it.
//!
//! Each empty cell's facts become 32 units, and the cells of a column 32 more. A column and its
//! neighbours become 64, which are summed over the board. Those and the features feed two heads: one
//! estimates a child as the small network does, and one guesses the score.

use std::sync::OnceLock;

use super::estimate::Estimate;
use super::features::{GROUPS, Inputs};
use super::layers::{Weights, accumulate, activate, outputs};
use super::planes::{Cells, DEPTH};
use crate::board::Size;
use crate::solver::isa::{Cpu, Row};

/// A weight of 1 is 64, and an input of 1 is 128.
const SHIFT: u32 = 6;
/// The rows of the first layer: for each of 32 facts, its weight for 32 units.
const CELL_ROWS: usize = 2 * 32;
const TRUNK_ROWS: usize = CELL_ROWS + 2 * (1 + 8 * DEPTH) + 4 * (1 + 16);
/// The rows of one set of weights of a head.
const HEAD_ROWS: usize = 4 * (GROUPS + 1 + 16) + 2 * (1 + 16) + 2 * 2 + 1;
/// The first of the score's two sets, which follow the eight of the estimate.
const SCORE_SET: usize = 8;

/// For each byte of a cell's facts and each value of it, the sum of the first layer's weights.
type Lookup = [[[i16; 32]; 256]; 4];

/// The guide's weights.
pub struct Guide {
    weights: &'static [Row],
    lookup: OnceLock<Box<Lookup>>,
}

impl Guide {
    /// The guide with these weights.
    pub const fn new(weights: &'static [Row]) -> Guide {
        Guide { weights, lookup: OnceLock::new() }
    }

    /// The estimate for a child.
    #[inline(always)]
    pub fn estimate<C: Cpu>(&self, cpu: C, cells: &Cells, inputs: &Inputs) -> Estimate {
        let [cost, doubt] = self.evaluate(cpu, cells, inputs, inputs.set);
        Estimate { cost, doubt }
    }

    /// A guess at the mover's score, in 256ths.
    #[inline(always)]
    pub fn score<C: Cpu>(&self, cpu: C, cells: &Cells, inputs: &Inputs) -> i32 {
        self.evaluate(cpu, cells, inputs, SCORE_SET + (inputs.set & 1))[0]
    }

    fn evaluate<C: Cpu>(&self, cpu: C, cells: &Cells, inputs: &Inputs, set: usize) -> [i32; 2] {
        let lookup = self.lookup.get_or_init(|| self.lookup());
        cpu.run(
            #[inline(always)]
            move || {
                let board = self.trunk(cpu, lookup, cells);
                let mut weights =
                    Weights(&self.weights[TRUNK_ROWS + set * HEAD_ROWS..][..HEAD_ROWS]);
                let features = accumulate(cpu, [[0; 16]; 4], &inputs.groups, weights.take(GROUPS));
                let mut sums = weights.take::<4>(1)[0];
                // The features are small numbers, so they count four times.
                for (sum, features) in
                    sums.as_flattened_mut().iter_mut().zip(features.as_flattened())
                {
                    *sum += 4 * features;
                }
                let first = activate(
                    cpu,
                    accumulate(cpu, sums, board.as_flattened(), weights.take(16)),
                    SHIFT,
                );
                let biases = weights.take::<2>(1)[0];
                let second = accumulate(cpu, biases, first.as_flattened(), weights.take(16));
                outputs(cpu, second, &mut weights)
            },
        )
    }

    /// The board in 64 bytes.
    #[inline(always)]
    fn trunk<C: Cpu>(&self, cpu: C, lookup: &Lookup, cells: &Cells) -> [[u32; 4]; 4] {
        let mut weights = Weights(&self.weights[CELL_ROWS..TRUNK_ROWS]);
        let (biases, by_depth) = (weights.take::<2>(1)[0], weights.take(8 * DEPTH));
        let (mut columns, mut live) = ([[0; 8]; Size::MAX_SIDE + 2], 0_u32);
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
            (columns[index + 1], live) = (flat(activate(cpu, sums, SHIFT)), live | 1 << index);
        }
        let (biases, own, beside) = (weights.take::<4>(1)[0], weights.take(8), weights.take(8));
        let mut total = [[0; 16]; 4];
        while live != 0 {
            let index = live.trailing_zeros() as usize;
            // The mean of two bytes below 128 carries into no other.
            let mut neighbours = [0; 8];
            for (group, mean) in neighbours.iter_mut().enumerate() {
                *mean = (columns[index][group] + columns[index + 2][group]) >> 1 & 0x7f7f_7f7f;
            }
            let sums = accumulate(
                cpu,
                accumulate(cpu, biases, &columns[index + 1], own),
                &neighbours,
                beside,
            );
            for block in 0..4 {
                total[block] = cpu.add_positive(total[block], sums[block], &[1; 16]);
            }
            live &= live - 1;
        }
        activate(cpu, total, SHIFT + 2)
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

#[inline(always)]
fn flat(groups: [[u32; 4]; 2]) -> [u32; 8] {
    bytemuck::cast(groups)
}
