//! `quatre rate`: how good an engine is.

use std::io::{self, Write};

use anyhow::{Result, anyhow};
use quatre::study::{DataSet, Openings, Recipe, Sample};
use quatre::{Budget, Size, Solver};
use quatre_referee::hosting::{Fault, Table};
use quatre_referee::rating::{Ladder, Question, Quiz, Report, levels};

use super::common::{between, complain};
use super::entrants::{EntrantArgs, HouseArgs};
use super::formats::FormatArgs;
use super::progress;

/// Measure an engine on 7x6: the quality of its moves, its worst mistakes, and a rating against the levels
///
/// It is asked for a move in 50 ms unless it is given a limit, and loses nothing by taking longer.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  quatre rate 'python3 bot.py'\n  quatre rate quatre --option Level=6 --format json"
)]
pub struct Args {
    /// The command that starts the engine
    engine: String,
    #[command(flatten)]
    entrant: EntrantArgs,
    /// How many positions it is asked about
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = between(1, 1_000_000))]
    positions: usize,
    /// How many games it plays against the levels
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = between(2, 1000))]
    games: usize,
    /// The seed of the positions and openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    house: HouseArgs,
}

fn error(fault: Fault) -> anyhow::Error {
    match fault {
        Fault::Forfeit(_, detail, lines) => {
            lines.iter().for_each(|line| complain(format_args!("    {line}")));
            anyhow!("the engine keeps failing: {detail}; `quatre check` says what to change")
        }
        Fault::Referee(cause) => anyhow!(cause),
        Fault::Stopped => anyhow!("the rating was interrupted"),
    }
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (entrant, levels, house) =
            (self.entrant.alone(&self.engine)?, levels()?, self.house.house(Size::STANDARD, None)?);
        let (mut table, bar, pairs) =
            (Table::new(&house), progress::counter("positions and games"), self.games.div_ceil(2));
        bar.set_length((self.positions + 2 * pairs) as u64);
        let (solver, mut recipe) = (Solver::new(), Recipe::new(Size::STANDARD, self.positions));
        (recipe.plies, recipe.only_choices, recipe.seed) = (4..=37, true, self.seed);
        let questions =
            DataSet::new(&solver, recipe, Budget::new()).map(|Sample { game, label, .. }| {
                bar.inc(1);
                let scores = Size::STANDARD.columns().zip(label.columns);
                Question {
                    game,
                    scores: scores
                        .filter_map(|(column, bounds)| Some((column, bounds?.lower.value())))
                        .collect(),
                }
            });
        let quiz = Quiz::run(&mut table, &entrant, questions).map_err(error)?;
        let openings = Openings::new(Size::STANDARD, 4, self.seed).take(pairs);
        let ladder =
            Ladder::climb(&mut table, &entrant, &levels, openings, || bar.inc(1)).map_err(error)?;
        bar.finish_and_clear();
        let report = Report { entrant: &entrant, quiz, ladder };
        let text = if self.format.is_json() {
            format!("{:#}\n", report.to_json())
        } else {
            report.to_text()
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}
