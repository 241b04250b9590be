//! `quatre review`: a verdict on each move of a game.

use std::io::{self, Write};

use anyhow::Result;
use quatre::records::Item;
use quatre::study::review;

use super::common::{SolverArgs, complain};
use super::inputs::InputArgs;
use super::signals;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A table, a chart and a summary
    Text,
    /// One JSON object a game, each on its own line
    #[value(alias = "jsonl")]
    Json,
}

/// Judge each move of a game by its exact score
///
/// A game is its moves, or a line of a file such as `quatre match` writes.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  quatre review 44536221\n  quatre review --format json games.jsonl"
)]
pub struct Args {
    #[command(flatten)]
    inputs: InputArgs,
    /// How to print the review
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Leave out the moves up to the last one that takes more nodes than this
    #[arg(long, value_name = "N", default_value_t = 50_000_000)]
    nodes: u64,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Args {
    pub fn run(self) -> Result<bool> {
        let notation = self.inputs.spelling.notation;
        let solver = self.solver.solver(self.inputs.spelling.board.size()?)?;
        signals::exit_when_output_closes();
        let (mut out, mut is_clean, mut gap) = (io::stdout().lock(), true, "");
        for (place, item) in self.inputs.items()? {
            let cause = match item {
                Item::Game(game) if !game.moves().is_empty() => {
                    let review = review(&solver, &game, self.nodes, &self.solver.budget());
                    match self.json || self.format == Format::Json {
                        true => writeln!(out, "{}", review.to_json(notation))?,
                        false => write!(out, "{gap}{}", review.to_text(notation))?,
                    }
                    gap = "\n";
                    continue;
                }
                Item::Warning(text) => {
                    complain(format_args!("warning: {place}{text}"));
                    continue;
                }
                Item::Game(_) => "there are no moves to review".to_owned(),
                Item::Error(cause) => cause,
            };
            complain(format_args!("error: {place}{cause}"));
            is_clean = false;
        }
        Ok(is_clean)
    }
}
