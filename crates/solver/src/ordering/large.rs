//! The large ordering network, which sees the board. It is slow, so only costly nodes use it.
//!
//! The facts about each empty cell become 32 units, and the cells of each column become 32 more. A column and its neighbours
//! become 64 units, which are summed over the board. These sums and the small network's features feed two heads: one estimates a
//! child as the small network does, and the other guesses the score.

use super::estimate::Estimate;
use super::features::{GROUPS, Inputs};
use crate::isa::{Cpu, Row};
use crate::network::columns::{SHIFT, Seeing, Units};
use crate::network::layers::{Weights, accumulate, activate, outputs};
use crate::network::planes::Cells;

/// The number of 64-byte rows in one set of weights for the network's head, the last layers that compute its outputs.
const HEAD_ROWS: usize = 4 * (GROUPS + 1 + 16) + 2 * (1 + 16) + 2 * 2 + 1;
/// The index of the first of the network's two sets of output weights that guess a score. Sets 0 to 7 are for ordering moves.
const SCORE_SET: usize = 8;

pub struct LargeNetwork(Seeing);

impl LargeNetwork {
    pub const fn new(weights: &'static [Row]) -> LargeNetwork {
        LargeNetwork(Seeing::new(weights))
    }

    #[inline(always)]
    pub fn estimate<C: Cpu>(&self, cpu: C, cells: &Cells, inputs: &Inputs) -> Estimate {
        let [cost, fail_odds] = self.evaluate(cpu, cells, inputs, inputs.set);
        Estimate { cost, fail_odds }
    }

    /// Guesses the score of the player to move, in 256ths of a point.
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
                // The features are small numbers, so their sums are scaled by four.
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

    /// Runs the network's first layers, which all outputs share. Returns a 64-byte summary of the board, and the later weights.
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
