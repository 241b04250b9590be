//! `quatre solve`: exact scores for a stream of positions.

mod monitor;

use std::io::{self, BufWriter, Write};
use std::time::Instant;

use anyhow::Result;
use quatre::records::{Item, LabelFormat, LabelWriter};
use quatre::{BatchEvent, Goal, Request};

use super::common::{SolverArgs, complain};
use super::inputs::InputArgs;
use super::signals;
use monitor::Monitor;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The position and its score
    Text,
    /// A table that adds the outcome, the plies to the end and the best moves
    Csv,
    /// The same as one JSON object a line
    Jsonl,
}

/// Print the exact score of each position
///
/// A score is from the mover's side: 0 for a draw, and otherwise, on 7x6, 22 less the winner's
/// stones, negative when the mover loses. A position is moves, a FEN, a grid, a row of the UCI data
/// set, a ConnectX observation, or a cell of a table with a header.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre solve 4453
  quatre solve --all startpos
  quatre solve --format csv positions.txt > labelled.csv")]
pub struct Args {
    #[command(flatten)]
    inputs: InputArgs,
    /// Find only the result: 1, 0 or -1
    #[arg(long)]
    weak: bool,
    /// Give the score of every column, and - for a full one
    #[arg(long)]
    all: bool,
    /// What to print for each position
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,
    /// End with `positions P nodes N seconds S` on standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Args {
    pub fn run(self) -> Result<bool> {
        let (start, size) = (Instant::now(), self.inputs.spelling.board.size()?);
        let format = match self.format {
            Format::Text => LabelFormat::Text,
            Format::Csv => LabelFormat::Csv,
            Format::Jsonl => LabelFormat::Jsonl,
        };
        let request =
            Request::new(if self.weak { Goal::Result } else { Goal::Exact }).columns(self.all);
        let writer = LabelWriter::new(format, request, size, self.inputs.spelling.notation);
        let (solver, budget) = (self.solver.solver(size)?, self.solver.budget());
        let items = self.inputs.items()?.map(|(place, item)| match item {
            Item::Game(game) if writer.objection(&game).is_none() => {
                let position = game.position();
                ((place, Item::Game(game)), Some(position))
            }
            Item::Game(game) => {
                ((place, Item::Error(writer.objection(&game).unwrap_or_default())), None)
            }
            item => ((place, item), None),
        });

        signals::exit_when_output_closes();
        let (mut out, mut monitor) = (BufWriter::new(io::stdout().lock()), Monitor::new());
        writer.write_header(&mut out)?;
        let (mut positions, mut is_clean) = (0, true);
        solver.label_each(items, writer.request(), &budget, |event| {
            let (kind, place, text) = match event {
                BatchEvent::Done((_, Item::Game(game)), Some(label)) => {
                    monitor.before_output();
                    positions += 1;
                    return writer.write(&game, &label, &mut out);
                }
                BatchEvent::Done((place, Item::Warning(text)), _) => ("warning", place, text),
                BatchEvent::Done((place, Item::Error(text)), _) => ("error", place, text),
                // The output is flushed before every wait, so no answer is held back.
                BatchEvent::Waiting { nodes, bounds, .. } => {
                    return out
                        .flush()
                        .map(|()| monitor.update(positions, budget.nodes() + nodes, bounds));
                }
                _ => return Ok(()),
            };
            out.flush()?;
            monitor.clear();
            complain(format_args!("{kind}: {place}{text}"));
            is_clean &= kind != "error";
            Ok(())
        })?;
        out.flush()?;
        monitor.clear();
        if self.stats {
            let seconds = start.elapsed().as_secs_f64();
            complain(format_args!(
                "positions {positions} nodes {} seconds {seconds:.4}",
                budget.nodes()
            ));
        }
        Ok(is_clean)
    }
}
