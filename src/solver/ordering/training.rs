//! Fitting the network to samples, by Adam on the expected logarithm of the work.

use super::features::FEATURES;
use super::network::SETS;
use super::samples::{Choice, Sample};
use crate::solver::layer::HIDDEN;

/// The features and a constant 1.
const INPUTS: usize = FEATURES + 1;
/// A row of weights for each input, then the output's.
const ROWS: usize = INPUTS + 1;

type Weights = Vec<[[f32; HIDDEN]; ROWS]>;

const BATCH: usize = 256;
/// What 1.0 is in the stored output.
const OUTPUT_SCALE: f32 = 65536.0;

/// The network in floating point, over standardised inputs.
pub struct Model {
    weights: Weights,
    mean: [f32; INPUTS],
    scale: [f32; INPUTS],
}

impl Model {
    /// Trains for `epochs` passes over `samples`.
    pub fn fit(samples: &[Sample], epochs: usize) -> Model {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut model = Model::untrained(samples, &mut rng);
        let zero: Weights = vec![[[0.0; HIDDEN]; ROWS]; SETS];
        let (mut momentum, mut variance) = (zero.clone(), zero.clone());
        let steps = epochs * samples.len() / BATCH;
        for step in 0..steps {
            let mut gradient = zero.clone();
            for _ in 0..BATCH {
                model.add_gradient(&samples[rng.usize(..samples.len())], &mut gradient);
            }
            let rate = 0.006 * (1.0 - step as f32 / steps as f32) * (step as f32 / 100.0).min(1.0);
            let state = flat(&mut momentum).iter_mut().zip(flat(&mut variance));
            let weights = flat(&mut model.weights).iter_mut().zip(flat(&mut gradient));
            for ((weight, slope), (momentum, variance)) in weights.zip(state) {
                *momentum += 0.1 * (*slope - *momentum);
                *variance += 0.01 * (*slope * *slope + 1e-12 - *variance);
                *weight -= rate * (*momentum / (variance.sqrt() + 1e-3) + 0.03 * *weight);
            }
        }
        model
    }

    fn untrained(samples: &[Sample], rng: &mut fastrand::Rng) -> Model {
        let count = samples.iter().flatten().count() as f64;
        let (mut mean, mut scale) = ([0.0; INPUTS], [1.0; INPUTS]);
        for input in 0..INPUTS - 1 {
            let values = || samples.iter().flatten().map(|choice| f64::from(choice.inputs[input]));
            let average = values().sum::<f64>() / count;
            let spread =
                (values().map(|value| (value - average).powi(2)).sum::<f64>() / count).sqrt();
            (mean[input], scale[input]) = (average as f32, 1.0 / spread.max(6.0) as f32);
        }
        let start = std::array::from_fn(|_| std::array::from_fn(|_| (rng.f32() - 0.5) * 0.2));
        Model { weights: vec![start; SETS], mean, scale }
    }

    fn inputs(&self, choice: &Choice) -> [f32; INPUTS] {
        let raw = |input: usize| choice.inputs.get(input).map_or(1.0, |&byte| f32::from(byte));
        std::array::from_fn(|input| (raw(input) - self.mean[input]) * self.scale[input])
    }

    /// The hidden layer and the output.
    fn forward(&self, choice: &Choice) -> ([f32; HIDDEN], f32) {
        let rows = &self.weights[usize::from(choice.set)];
        let mut hidden = [0.0; HIDDEN];
        for (row, input) in rows.iter().zip(self.inputs(choice)) {
            hidden.iter_mut().zip(row).for_each(|(unit, weight)| *unit += weight * input);
        }
        let hidden = hidden.map(|unit| unit.max(0.0));
        (hidden, hidden.iter().zip(&rows[INPUTS]).map(|(unit, weight)| unit * weight).sum())
    }

    /// The loss is the expected regret of the first choice, and a little cross-entropy towards the
    /// cheap cuts, which keeps the later choices in order.
    fn add_gradient(&self, sample: &Sample, gradient: &mut Weights) {
        let passes: Vec<_> = sample.iter().map(|choice| self.forward(choice)).collect();
        let chances = softmax(passes.iter().map(|pass| pass.1));
        let regrets = regrets(sample);
        let targets = softmax(regrets.iter().map(|regret| -3.0 * regret));
        let expected: f32 =
            chances.iter().zip(&regrets).map(|(chance, regret)| chance * regret).sum();
        for (i, choice) in sample.iter().enumerate() {
            let slope = chances[i] * (regrets[i] - expected) + 0.3 * (chances[i] - targets[i]);
            let (set, hidden) = (usize::from(choice.set), passes[i].0);
            let output = &self.weights[set][INPUTS];
            let back: [f32; HIDDEN] =
                std::array::from_fn(|u| if hidden[u] > 0.0 { slope * output[u] } else { 0.0 });
            for (row, input) in gradient[set].iter_mut().zip(self.inputs(choice)) {
                row.iter_mut().zip(back).for_each(|(weight, back)| *weight += back * input);
            }
            gradient[set][INPUTS]
                .iter_mut()
                .zip(hidden)
                .for_each(|(weight, unit)| *weight += slope * unit);
        }
    }

    /// The geometric mean of the work in this model's order, over that of the cheapest cut.
    pub fn waste(&self, samples: &[Sample]) -> f32 {
        let log_waste = |sample: &Sample| {
            let mut order: Vec<_> =
                sample.iter().map(|choice| (self.forward(choice).1, choice)).collect();
            order.sort_by(|a, b| b.0.total_cmp(&a.0));
            let tried = order.iter().position(|(_, choice)| choice.cuts).map_or(0, |at| at + 1);
            let work: u32 = order[..tried].iter().map(|(_, choice)| choice.cost).sum();
            ((work + 1) as f32 / cheapest_cut(sample)).ln()
        };
        (samples.iter().map(log_waste).sum::<f32>() / samples.len() as f32).exp()
    }

    /// The weights as the solver embeds them: over raw inputs, each unit scaled to fill a byte.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for rows in &self.weights {
            let raw = |input: usize, unit: usize| rows[input][unit] * self.scale[input];
            let scales: [f32; HIDDEN] = std::array::from_fn(|unit| {
                127.0 / (0..FEATURES).map(|input| raw(input, unit).abs()).fold(0.125, f32::max)
            });
            let weight = |input: usize, unit: usize| (raw(input, unit) * scales[unit]).round();
            for group in 0..FEATURES / 4 {
                bytes.extend(
                    (0..4 * HIDDEN).map(|at| weight(4 * group + at % 4, at / 4) as i8 as u8),
                );
            }
            let bias = |unit: usize| {
                let centre: f32 =
                    (0..FEATURES).map(|input| weight(input, unit) * self.mean[input]).sum();
                rows[FEATURES][unit] * scales[unit] - centre
            };
            let output = |unit: usize| rows[INPUTS][unit] * OUTPUT_SCALE / scales[unit];
            let words = (0..HIDDEN).map(bias).chain((0..HIDDEN).map(output));
            bytes.extend(words.flat_map(|word| (word.round() as i32).to_le_bytes()));
        }
        bytes
    }
}

fn flat(weights: &mut Weights) -> &mut [f32] {
    weights.as_flattened_mut().as_flattened_mut()
}

fn softmax(values: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let top = values.clone().fold(f32::MIN, f32::max);
    let powers: Vec<f32> = values.map(|value| (value - top).exp()).collect();
    let total: f32 = powers.iter().sum();
    powers.into_iter().map(|power| power / total).collect()
}

fn cheapest_cut(sample: &Sample) -> f32 {
    let cuts = sample.iter().filter(|choice| choice.cuts);
    cuts.map(|choice| choice.cost + 1).min().unwrap_or(1) as f32
}

/// The logarithm of the work after each first choice, over the least possible. After a child that
/// fails, the cut that is found is taken to cost half as much again as the cheapest.
fn regrets(sample: &Sample) -> Vec<f32> {
    let least = cheapest_cut(sample);
    let work =
        |choice: &Choice| (choice.cost + 1) as f32 + if choice.cuts { 0.0 } else { 1.5 * least };
    sample.iter().map(|choice| (work(choice) / least).ln()).collect()
}
