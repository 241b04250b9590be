//! The small network, which judges a child by its features alone.

use super::estimate::Estimate;
use super::features::{GROUPS, Inputs};
use super::layers::{Weights, accumulate, outputs};
use crate::solver::isa::{Cpu, Row};

/// The hidden units, in sixteens.
const BLOCKS: usize = 2;
/// The rows of one set: biases, the inputs' weights, those of two outputs, and the outputs' biases.
const ROWS: usize = BLOCKS * (1 + GROUPS + 2) + 1;

/// The estimate for a child with these `inputs`.
#[inline(always)]
pub fn estimate<C: Cpu>(cpu: C, weights: &[Row], inputs: &Inputs) -> Estimate {
    let mut weights = Weights(&weights[inputs.set * ROWS..][..ROWS]);
    let biases = weights.take::<BLOCKS>(1)[0];
    let hidden = accumulate(cpu, biases, &inputs.groups, weights.take(GROUPS));
    let [cost, doubt] = outputs(cpu, hidden, &mut weights);
    Estimate { cost, doubt }
}
