//! `quatre move`: prints one move, for scripts that do not want to speak the protocol.

use std::time::Duration;

use anyhow::{Context, Result};
use quatre::{Budget, Engine, Level, Limits};
use serde_json::json;

use super::common::{SolverArgs, between};
use super::durations;
use super::formats::FormatArgs;
use super::inputs::PositionArgs;
use super::progress::Work;

/// Print a move for a position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre move 4453
  quatre move 4453 --level 4 --seed 7
  quatre move --size 9x7 --time 100ms --notation 0-6 44")]
pub struct Args {
    /// The playing strength; 10 is perfect
    #[arg(long, value_name = "1-10", default_value_t = Level::PERFECT.number(), value_parser = between(*Level::RANGE.start(), *Level::RANGE.end()))]
    level: usize,
    /// A strength between the levels, in Elo above level 1
    #[arg(long, value_name = "N", conflicts_with = "level", value_parser = between(0, Level::ELO[9] as usize))]
    elo: Option<usize>,
    /// The most time to take; a bare number is seconds
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = durations::seconds)]
    time: Duration,
    /// Vary the play by this seed [default: the same move each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play by the swap rule: choose a first move that gains the opponent least by a swap, and print `swap` to take the first stone
    #[arg(long)]
    swap: bool,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    input: PositionArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        let mut engine = Engine::from(self.solver.solver(&mut self.input.spelling.board)?);
        let position = self.input.position()?;
        // The position is mixed into the seed. Otherwise every run with one seed would draw the same random numbers.
        let of_position = (position.key() % 0xffff_ffff_ffff_ffc5) as u64;
        engine.set_seed(self.seed.unwrap_or(0).rotate_left(32) ^ of_position);
        let settings = engine.settings();
        (settings.level, settings.elo) = (Level::new(self.level), self.elo.map(|elo| elo as u32));
        (settings.variety, settings.swap, settings.threads) =
            (self.seed.is_some(), self.swap, self.solver.power.threads());
        let _work = Work::begin("thinking", Budget::new());
        let report = engine.search(&position, &Limits::new().time(self.time));
        engine.solver().check()?;
        let report = report.with_context(|| {
            let outcome = position.outcome().map_or(String::new(), |outcome| outcome.to_string());
            format!("the game is over: {outcome}")
        })?;
        let action = (!report.swaps).then(|| report.best_move());
        let notation = self.input.spelling.notation();
        let word = action.map_or("swap".to_owned(), |column| notation.spell(&position, column));
        Ok(self.format.print(&word, json!({ "move": word, "action": action, "value": report.value(), "source": report.source }))?)
    }
}
