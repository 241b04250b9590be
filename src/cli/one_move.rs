//! `quatre move`: prints one move, for scripts that do not want to speak the protocol.

use std::time::Duration;

use anyhow::Result;
use quatre::{Budget, IllegalMove, Level, Options, Stop};
use serde_json::json;

use super::common::{LanguageArgs, SolverArgs, between};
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
    /// When no move wins, pick the one that leaves the opponent the most ways to go wrong
    #[arg(long)]
    traps: bool,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    input: PositionArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        let solver = self.solver.solver(&mut self.input.spelling.board)?;
        let (position, mut options) = (self.input.position()?, Options::default());
        (options.seed, options.time, options.wording) =
            (self.seed, self.time, self.language.wording(&self.input.spelling));
        let settings = &mut options.settings;
        (settings.level, settings.elo) = (Level::new(self.level), self.elo.map(|elo| elo as u32));
        (settings.traps, settings.swap, settings.threads) =
            (self.traps, self.swap, self.solver.power.threads());
        position.outcome().map_or(Ok(()), |outcome| Err(IllegalMove::GameOver(outcome)))?;
        let _work = Work::begin("thinking", Budget::new());
        let report =
            options.choose(&solver, &position, &Stop::new()).expect("the game is not over");
        solver.check()?;
        let (word, action) =
            (options.spell(&position, &report), (!report.swaps).then(|| report.best_move()));
        Ok(self.format.print(&word, json!({ "move": word, "action": action, "value": report.value(), "text": report.value().said(options.wording), "source": report.source }))?)
    }
}
