//! `quatre solve`: exact scores for a stream of positions.

mod batch;
mod label;
mod monitor;

use std::io::{self, BufWriter, Write};
use std::time::Instant;

use anyhow::Result;

use super::common::{SolverArgs, complain};
use super::inputs::InputArgs;
use batch::{Answer, Batch};
use label::{Format, Labeller};
use monitor::Monitor;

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
        let Args { weak, all, format, .. } = self;
        let labeller =
            Labeller { weak, all, format, notation: self.inputs.spelling.notation, size };
        let batch = Batch::start(self.solver.engine(size)?, labeller, self.inputs.items()?)?;
        let (mut out, mut monitor) = (BufWriter::new(io::stdout().lock()), Monitor::new());
        out.write_all(labeller.header().as_bytes())?;
        let (mut positions, mut is_clean) = (0, true);
        // The output is flushed before every wait, so no answer is held back.
        while let Some(answer) =
            batch.next(|| out.flush().map(|()| monitor.update(positions, &batch)))?
        {
            match answer {
                Answer::Label(line) => {
                    monitor.before_output();
                    out.write_all(line.as_bytes())?;
                    positions += 1;
                }
                Answer::Message { text, is_error } => {
                    out.flush()?;
                    monitor.clear();
                    complain(format_args!(
                        "{}: {text}",
                        if is_error { "error" } else { "warning" }
                    ));
                    is_clean &= !is_error;
                }
            }
        }
        out.flush()?;
        monitor.clear();
        if self.stats {
            let seconds = start.elapsed().as_secs_f64();
            complain(format_args!(
                "positions {positions} nodes {} seconds {seconds:.4}",
                batch.nodes()
            ));
        }
        Ok(is_clean)
    }
}
