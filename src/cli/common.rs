//! The arguments that several commands share.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use quatre::book::Book;
use quatre::records::Reading;
use quatre::text::printable;
use quatre::{Budget, Evaluation, Game, Notation, Size, Solver};

/// Writes a line to standard error, with no control character in it. If that is closed, there is
/// nobody left to tell.
pub fn complain(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// A parser of the numbers from `least` to `most`.
pub fn between(least: usize, most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least as u64..=most as u64)
}

/// A parser of the names of `choices`, in any letter case where the argument ignores it.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).map(|name| {
        let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
        found.expect("clap has checked the name").1
    })
}

#[derive(clap::Args)]
pub struct BoardArgs {
    /// The board's width and height, each from 4 to 12
    #[arg(long, value_name = "WxH", default_value = "7x6", value_parser = sides)]
    size: (usize, usize),
    /// The length of a winning line: 4 or 5
    #[arg(long, value_name = "N", default_value_t = 4)]
    connect: usize,
}

fn sides(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = |(w, h): (&str, &str)| w.trim().parse().ok().zip(h.trim().parse().ok());
    text.split_once(['x', 'X', '×'])
        .and_then(numbers)
        .ok_or("expected a width and a height, such as 8x7")
}

impl BoardArgs {
    pub fn size(&self) -> Result<Size> {
        Ok(Size::new(self.size.0, self.size.1, self.connect)?)
    }
}

#[derive(clap::Args)]
pub struct NotationArgs {
    #[command(flatten)]
    pub board: BoardArgs,
    /// How moves are written, and whether digits count from 1 or from 0
    #[arg(long, default_value = "1-7", ignore_case = true, value_parser = one_of(Notation::NAMES))]
    pub notation: Notation,
}

impl NotationArgs {
    pub fn reading(&self) -> Result<Reading> {
        let mut reading = Reading::default();
        (reading.size, reading.notation) = (self.board.size()?, self.notation);
        Ok(reading)
    }

    /// The game that `words` of the command line spell together.
    pub fn game(&self, words: &[String]) -> Result<Game> {
        let text = if words.is_empty() { "startpos".to_owned() } else { words.join(" ") };
        Ok(self.reading()?.parse(&text)?)
    }
}

#[derive(clap::Args)]
pub struct BookArgs {
    /// Use this book instead of the built-in one
    #[arg(long, value_name = "FILE", conflicts_with = "no_book")]
    book: Option<PathBuf>,
    /// Use no book
    #[arg(long)]
    no_book: bool,
}

impl BookArgs {
    /// A solver with this book, which is for `size`.
    pub fn solver(&self, size: Size, megabytes: usize) -> Result<Solver> {
        let solver = Solver::with_table(megabytes);
        let mut solver =
            solver.with_context(|| format!("no memory for a table of {megabytes} MB"))?;
        solver.use_books(!self.no_book);
        solver.set_book(self.book.as_ref().map(|path| Book::open_for(path, size)).transpose()?);
        Ok(solver)
    }
}

#[derive(clap::Args)]
pub struct PowerArgs {
    /// The size of the solver's table
    #[arg(long, value_name = "MB", default_value_t = Solver::DEFAULT_MEGABYTES, value_parser = between(1, Solver::MAX_MEGABYTES))]
    pub hash: usize,
    /// How many threads solve [default: every core]
    #[arg(long, value_name = "N", value_parser = between(1, Budget::MAX_THREADS))]
    threads: Option<usize>,
}

impl PowerArgs {
    pub fn threads(&self) -> usize {
        let cores =
            || std::thread::available_parallelism().map_or(1, |n| n.get().min(Budget::MAX_THREADS));
        self.threads.unwrap_or_else(cores)
    }
}

#[derive(clap::Args)]
pub struct SolverArgs {
    #[command(flatten)]
    pub power: PowerArgs,
    #[command(flatten)]
    book: BookArgs,
}

impl SolverArgs {
    pub fn solver(&self, size: Size) -> Result<Solver> {
        self.book.solver(size, self.power.hash)
    }

    /// No limit, and the threads.
    pub fn budget(&self) -> Budget {
        Budget::new().with_threads(self.power.threads())
    }
}

#[derive(clap::Args)]
pub struct EvaluationArgs {
    /// The evaluation of Min-Max
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = one_of(Evaluation::CHOICES))]
    pub evaluation: ::std::option::Option<Evaluation>,
}
