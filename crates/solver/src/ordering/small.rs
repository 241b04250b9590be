//! The small ordering network, which judges a child position by its counts of threats and lines alone.

use super::estimate::Estimate;
use super::features::{GROUPS, Inputs};
use crate::isa::{Cpu, Row};
use crate::network::layers::{Weights, accumulate, outputs};

const SETS: usize = 8;

/// Returns the number of rows in one set of weights with `16 * blocks` hidden units. A set holds the hidden biases, the weights
/// of the inputs, the weights of the two outputs, and the biases of the outputs.
const fn rows(blocks: usize) -> usize {
    blocks * (1 + GROUPS + 2) + 1
}

/// Predicts a child position's search cost and chance of a cutoff. The length of `weights` selects 16 or 32 hidden units.
#[inline(always)]
pub fn estimate<C: Cpu>(cpu: C, weights: &[Row], inputs: &Inputs) -> Estimate {
    match weights.len() == SETS * rows(1) {
        true => by_blocks::<C, 1>(cpu, weights, inputs),
        false => by_blocks::<C, 2>(cpu, weights, inputs),
    }
}

#[inline(always)]
fn by_blocks<C: Cpu, const BLOCKS: usize>(cpu: C, weights: &[Row], inputs: &Inputs) -> Estimate {
    let mut weights = Weights(&weights[inputs.set * rows(BLOCKS)..][..rows(BLOCKS)]);
    let biases = weights.take::<BLOCKS>(1)[0];
    let hidden = accumulate(cpu, biases, &inputs.groups, weights.take(GROUPS));
    let [cost, fail_odds] = outputs(cpu, hidden, &mut weights);
    Estimate { cost, fail_odds }
}
