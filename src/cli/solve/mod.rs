//! `quatre solve`: exact scores for a stream of positions.

mod monitor;

use std::io::{self, BufWriter, Write};
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use monitor::Monitor;
use quatre::records::{Form, Item, LabelFormat, LabelWriter, Reading};
use quatre::{BatchEvent, Goal, Request, Source};

use super::common::{LimitArgs, SolverArgs, complain};
use super::formats::{Format, Formats};
use super::inputs::InputArgs;
use super::refusals::Refusals;
use super::signals;

const FORMATS: Formats = &[
    (Format::Text, "The position and its score"),
    (Format::Csv, "A table that adds the outcome, plies to the end, best moves and FEN"),
    (Format::Jsonl, "The table's fields, except the FEN, as one JSON object a line"),
    (Format::Pons, "What Pons's c4solver reads and prints: moves, score, nodes and microseconds"),
];

/// Print the exact score of each position
///
/// A score is from the side of the player to move: positive for a win, 0 for a draw, and negative for a loss. On 7x6 its size is
/// 22 minus the stones that the winner needs, so 18 is a win with the fourth stone. A position may be moves, a FEN, a drawn
/// board, a link, or a game in PGN. A file may also be a table or JSON.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre solve 4453
  quatre solve --all startpos
  quatre solve --size 9x7 --time 0.5 positions.txt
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
    /// What to print for each position [default: text, or csv with --keep]
    #[arg(long, ignore_case = true, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,
    /// Copy the other fields of a table or of JSON to the output, and give a bad record a row with its error
    #[arg(long)]
    keep: bool,
    /// Name a table's columns after their moves, as move_0 or move_a, rather than column_1 and so on
    #[arg(long)]
    name_moves: bool,
    /// Say on standard error how many answers came from a book or a proof, and end with `positions P nodes N seconds S`
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Args {
    pub fn run(mut self) -> Result<bool> {
        let solver = self.solver.solver(&mut self.inputs.spelling.board)?;
        let (start, mut reading) = (Instant::now(), self.inputs.reading()?);
        let mut writer = self.writer(&reading)?;
        reading.keep = self.keep;
        if self.format == Some(Format::Pons) && reading.form == Form::Auto {
            reading.form = Form::Pons;
        }
        let (stop, rules) = (signals::on_interrupt()?, writer.clone());
        let budget = self.limits.apply(self.solver.budget().with_stop(&stop));
        let items = self.inputs.items(reading);
        signals::exit_when_output_closes();
        let (mut out, mut monitor) =
            (BufWriter::new(io::stdout().lock()), Monitor::new(self.inputs.spelling.notation()));
        if !self.keep {
            writer.begin(&[], &mut out)?;
        }
        let (mut refusals, mut is_ending) = (Refusals::default(), false);
        let mut stored = [(Source::Book, 0), (Source::Proof, 0)];
        rules.label_items(items, (&solver, &budget, &stop), &mut |event| {
            if let BatchEvent::Done(..) = event
                && let Err(cause) = solver.check()
            {
                out.flush()?;
                monitor.clear();
                complain(format_args!("error: {cause}"));
                // Returning the error would wait for a thread that may be waiting for input.
                std::process::exit(1);
            }
            match event {
                BatchEvent::Done((_, Item::Game(game, notes)), Some(label)) => {
                    monitor.before_output();
                    (refusals.answered, is_ending) = (refusals.answered + 1, false);
                    stored.iter_mut().for_each(|(source, count)| {
                        *count += u64::from(label.source == Some(*source))
                    });
                    writer.write(&game, &label, &notes.fields, &mut out)?;
                }
                BatchEvent::Done((place, Item::Warning(text)), _) => {
                    out.flush()?;
                    monitor.clear();
                    complain(format_args!("warning: {place}{text}"));
                }
                BatchEvent::Done((place, Item::Error(cause, notes)), _) => {
                    monitor.clear();
                    writer.write_error(&cause, &notes.fields, &mut out)?;
                    out.flush()?;
                    refusals.add(format_args!("{place}{cause}"));
                }
                // The output is flushed before every wait, so no answer is held back.
                BatchEvent::Waiting { nodes, progress, .. } => {
                    out.flush()?;
                    // After Ctrl-C, exit here, since returning would wait for a thread that may be waiting for input.
                    if stop.is_raised()
                        && progress.is_none()
                        && std::mem::replace(&mut is_ending, true)
                    {
                        monitor.clear();
                        std::process::exit(signals::INTERRUPTED);
                    }
                    monitor.update(refusals.answered, budget.nodes() + nodes, progress);
                }
                _ => (),
            }
            Ok(())
        })?;
        writer.begin(&[], &mut out)?;
        out.flush()?;
        monitor.clear();
        let is_clean = refusals.finish();
        if self.stats {
            for (source, count) in stored.into_iter().filter(|&(_, count)| count > 0) {
                let what = if source == Source::Book { "scores" } else { "results" };
                complain(format_args!("{what} from {source}: {count}"));
            }
            let seconds = start.elapsed().as_secs_f64();
            complain(format_args!(
                "positions {} nodes {} seconds {seconds:.4}",
                refusals.answered,
                budget.nodes()
            ));
        }
        if stop.is_raised() {
            std::process::exit(signals::INTERRUPTED);
        }
        Ok(is_clean)
    }

    fn writer(&self, reading: &Reading) -> Result<LabelWriter> {
        let format = match self.format.unwrap_or(if self.keep { Format::Csv } else { Format::Text })
        {
            Format::Csv => LabelFormat::Csv,
            Format::Jsonl => LabelFormat::Jsonl,
            _ if self.keep => bail!("--keep needs --format csv or jsonl"),
            Format::Pons => LabelFormat::Pons,
            _ => LabelFormat::Text,
        };
        ensure!(
            !self.name_moves || self.all && format == LabelFormat::Csv,
            "--name-moves needs --all and --format csv"
        );
        let request =
            Request::new(if self.weak { Goal::Result } else { Goal::Exact }).columns(self.all);
        let mut writer =
            LabelWriter::new(format, request, reading.size, self.inputs.spelling.notation());
        (writer.has_bounds, writer.has_errors) = (self.limits.is_any(), self.keep);
        writer.ends_with_fen = true;
        writer.names_moves |= self.name_moves;
        Ok(writer)
    }
}
