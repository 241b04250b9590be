//! Trains the solver's move ordering on seeded random positions, and writes its weights.
//!
//! `cargo run --release --features tuning --example train_ordering -- POSITIONS OUT`
//!
//! The solver embeds them from `src/solver/ordering/weights.bin`.

use anyhow::Context;
use quatre::Size;
use quatre::internal::search::Budget;
use quatre::internal::solver::Solver;
use quatre::internal::solver::ordering::samples::Sampler;
use quatre::internal::solver::ordering::training::Model;
use quatre::internal::study::{Wanted, openings};

const PLIES: std::ops::RangeInclusive<usize> = 8..=22;
const EPOCHS: usize = 30;

fn main() -> anyhow::Result<()> {
    let argument = |index| std::env::args().nth(index).context("expected POSITIONS OUT");
    let (positions, out): (usize, _) = (argument(1)?.parse()?, argument(2)?);
    let (solver, budget, mut sampler) =
        (Solver::new(Size::STANDARD, 64)?, Budget::default(), Sampler::new(1)?);
    // Each ply gets about the same time, so the later and cheaper ones get more positions.
    let share = |plies: usize| {
        1.3_f64.powi(plies as i32) / PLIES.map(|p| 1.3_f64.powi(p as i32)).sum::<f64>()
    };
    for plies in PLIES {
        let wanted = Wanted { plies, outcome: None, seed: 1000 + plies as u64 };
        for game in
            openings(&solver, wanted, &budget).take((positions as f64 * share(plies)) as usize)
        {
            sampler.sample(&game.position(), solver.exact(&game.position()).0);
        }
    }
    let mut samples = sampler.samples;
    fastrand::Rng::with_seed(1).shuffle(&mut samples);
    let held_out = samples.split_off(samples.len() * 19 / 20);
    let model = Model::fit(&samples, EPOCHS);
    println!(
        "{} samples; held-out work is {:.3} times the least",
        samples.len(),
        model.waste(&held_out)
    );
    Ok(std::fs::write(out, model.to_bytes())?)
}
