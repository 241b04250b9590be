//! The arguments that several commands share.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use quatre::internal::board::Game;
use quatre::internal::board::notation::Notation;
use quatre::internal::book::Book;
pub use quatre::internal::engine::DEFAULT_MEGABYTES;
use quatre::internal::engine::{MAX_MEGABYTES, MAX_THREADS};
use quatre::internal::minimax::Evaluation;
use quatre::internal::records::Reading;
use quatre::{Engine, Size};

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn complain(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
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
    #[arg(long, default_value = "1-7", ignore_case = true, value_parser = one_of(&Notation::NAMES))]
    pub notation: Notation,
}

impl NotationArgs {
    pub fn reading(&self) -> Result<Reading> {
        Ok(Reading { size: self.board.size()?, notation: self.notation, ..Reading::default() })
    }

    /// The game that `words` of the command line spell together.
    pub fn game(&self, words: &[String]) -> Result<Game> {
        let text = if words.is_empty() { "startpos".to_owned() } else { words.join(" ") };
        Ok(self.reading()?.parse(text.trim(), true)?)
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
    /// An engine with this book, ready for `size`.
    pub fn engine(&self, size: Size, megabytes: usize) -> Result<Engine> {
        let engine = Engine::with_table(megabytes);
        let mut engine =
            engine.with_context(|| format!("no memory for a table of {megabytes} MB"))?;
        engine.set_own_book(!self.no_book);
        engine
            .set_book_file(self.book.as_ref().map(|path| Book::open_for(path, size)).transpose()?);
        engine.solver_for(size);
        Ok(engine)
    }
}

#[derive(clap::Args)]
pub struct PowerArgs {
    /// The size of the solver's table
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_MEGABYTES, value_parser = between(1, MAX_MEGABYTES))]
    pub hash: usize,
    /// How many threads solve [default: every core]
    #[arg(long, value_name = "N", value_parser = between(1, MAX_THREADS))]
    threads: Option<usize>,
}

impl PowerArgs {
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, |n| n.get().min(MAX_THREADS));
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
    pub fn engine(&self, size: Size) -> Result<Engine> {
        let mut engine = self.book.engine(size, self.power.hash)?;
        engine.set_threads(self.power.threads());
        Ok(engine)
    }
}

#[derive(clap::Args)]
pub struct EvaluationArgs {
    /// The evaluation of Min-Max
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = one_of(&Evaluation::CHOICES))]
    pub evaluation: ::std::option::Option<Evaluation>,
}
