//! The large network, which sees the board, for the nodes that can afford it.
//!
//! Each empty cell's facts become 32 units, and the cells of a column 32 more. A column and its
//! neighbours become 64, which are summed over the board. Those and the features feed two heads: one
//! estimates a child as the small network does, and one guesses the score.

use super::estimate::Estimate;
use super::features::{GROUPS, Inputs};
use crate::isa::{Cpu, Row};
use crate::network::columns::{SHIFT, Seeing, Units};
use crate::network::layers::{Weights, accumulate, activate, outputs};
use crate::network::planes::Cells;

/// The rows of one set of weights of a head.
const HEAD_ROWS: usize = 4 * (GROUPS + 1 + 16) + 2 * (1 + 16) + 2 * 2 + 1;
/// The first of the score's two sets, which follow the eight of the estimate.
const SCORE_SET: usize = 8;

/// The large network's weights.
pub struct LargeNetwork(Seeing);

impl LargeNetwork {
    /// The large network with these weights.
    pub const fn new(weights: &'static [Row]) -> LargeNetwork {
        LargeNetwork(Seeing::new(weights))
    }

    /// The estimate for a child.
    #[inline(always)]
    pub fn estimate<C: Cpu>(&self, cpu: C, cells: &Cells, inputs: &Inputs) -> Estimate {
        let [cost, fail_odds] = self.evaluate(cpu, cells, inputs, inputs.set);
        Estimate { cost, fail_odds }
    }

    /// A guess at the mover's score, in 256ths.
    #[inline(always)]
    pub fn score<C: Cpu>(&self, cpu: C, cells: &Cells, inputs: &Inputs) -> i32 {
        self.evaluate(cpu, cells, inputs, SCORE_SET + (inputs.set & 1))[0]
    }

    fn evaluate<C: Cpu>(&self, cpu: C, cells: &Cells, inputs: &Inputs, set: usize) -> [i32; 2] {
        cpu.run(
            #[inline(always)]
            move || {
                let (board, Weights(heads)) = self.trunk(cpu, cells);
                let mut weights = Weights(&heads[set * HEAD_ROWS..][..HEAD_ROWS]);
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

    /// The board in 64 bytes, and the weights of the heads.
    #[inline(always)]
    fn trunk<C: Cpu>(&self, cpu: C, cells: &Cells) -> (Units<4>, Weights<'static>) {
        let (columns, mut weights) = self.0.columns::<C, 2>(cpu, cells);
        let (mixing, mut live, mut total) = (weights.take(1 + 16), columns.live, [[0; 16]; 4]);
        while live != 0 {
            let sums = columns.mixed(cpu, live.trailing_zeros() as usize, mixing);
            for block in 0..4 {
                total[block] = cpu.add_positive(total[block], sums[block], &[1; 16]);
            }
            live &= live - 1;
        }
        (activate(cpu, total, SHIFT + 2), weights)
    }
}
