//! `quatre puzzles`: positions with exactly one good move.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use quatre::study::{Motif, Puzzle, Puzzles};
use quatre::{Budget, Size, Solver};
use quatre_board::notation::fen;
use quatre_platform::text::write_csv;

use super::common::{BookArgs, NotationArgs, one_of, range};
use super::formats::{Format, Formats};
use super::progress::Work;
use super::signals;

/// The search gives up after this many puzzles in a row that are not of the kind asked for.
const PATIENCE: usize = 2000;
const FIELDS: [&str; 7] = ["position", "mover", "goal", "solution", "grade", "reason", "fen"];

const FORMATS: Formats = &[(Format::Csv, "A table"), (Format::Jsonl, "One JSON object a line")];

#[derive(Clone, clap::Args)]
pub struct KindArgs {
    /// Only puzzles of these grades, from 3 to 10; a puzzle's grade is the lowest level that always finds its move
    #[arg(long, value_name = "LOW-HIGH", value_parser = grades)]
    grade: Option<RangeInclusive<usize>>,
    /// Only puzzles whose move is right for this reason
    #[arg(long, ignore_case = true, value_parser = one_of(Motif::NAMES))]
    reason: Option<Motif>,
}

fn grades(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let is_possible = |grades: &RangeInclusive<usize>| {
        Puzzles::GRADES.into_iter().any(|grade| grades.contains(&grade))
    };
    Some(range(text)?)
        .filter(is_possible)
        .ok_or("grades go from 3 to 10, since levels 1 and 2 slip at random")
}

impl KindArgs {
    pub fn is_any(&self) -> bool {
        self.grade.is_some() || self.reason.is_some()
    }

    /// Returns the puzzles that `seed` generates and that fit `--grade` and `--reason`.
    pub fn puzzles<'a>(
        &'a self,
        solver: &'a Solver,
        size: Size,
        seed: u64,
        budget: &'a Budget,
    ) -> impl Iterator<Item = Puzzle> {
        let mut all = Puzzles::new(solver, size, seed, budget);
        let fits = |puzzle: &Puzzle| {
            self.grade.as_ref().is_none_or(|grades| grades.contains(&puzzle.grade.number()))
                && self.reason.is_none_or(|motif| motif == puzzle.motif)
        };
        std::iter::from_fn(move || all.by_ref().take(PATIENCE).find(fits))
    }
}

/// Print positions in which exactly one move wins, or saves the game
///
/// To try the puzzles yourself, run `quatre play --puzzles`.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quatre puzzles --count 5 --grade 5-7 --reason forced-moves")]
pub struct Args {
    /// How many puzzles to print
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: usize,
    /// The random seed of the games that the puzzles come from
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    kind: KindArgs,
    /// How to print the puzzles
    #[arg(long, ignore_case = true, default_value = "csv", value_parser = Format::parser(FORMATS))]
    format: Format,
    #[command(flatten)]
    spelling: NotationArgs,
    #[command(flatten)]
    book: BookArgs,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        let solver = self.book.solver(&mut self.spelling.board, Solver::DEFAULT_MEGABYTES)?;
        let (size, mut out, mut found) = (self.spelling.board.size()?, io::stdout().lock(), 0);
        let work = Work::begin("looking for puzzles", Budget::new());
        signals::exit_when_output_closes();
        if matches!(self.format, Format::Csv) {
            write_csv(FIELDS.map(str::to_owned), &mut out)?;
        }
        for puzzle in self.kind.puzzles(&solver, size, self.seed, &work.budget).take(self.count) {
            solver.check()?;
            let json = puzzle.to_json(self.spelling.notation());
            let cell = |name: &str| match name {
                "fen" => fen::write_whole(&puzzle.game.position()),
                _ => json[name].as_str().map_or(json[name].to_string(), str::to_owned),
            };
            match self.format {
                Format::Csv => write_csv(FIELDS.map(cell), &mut out)?,
                _ => writeln!(out, "{json}")?,
            }
            found += 1;
            work.advance();
        }
        solver.check()?;
        ensure!(found == self.count, "of such puzzles, only {found} could be found");
        Ok(())
    }
}
