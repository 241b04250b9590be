//! The arguments that several commands share.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use quatre::book::{Book, BookError};
use quatre::records::Reading;
use quatre::study::PlanError;
use quatre::{
    Budget, Evaluation, IllegalMove, Message, Notation, ParseError, Points, Position, Size,
    SizeError, Solver, Wording,
};
use quatre_platform::message;
use quatre_platform::text::printable;

/// Writes a line to standard error, with its control characters made harmless. A failure to write is ignored.
pub fn complain(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// The wording of errors, if the command has the flag `--lang`.
pub static ERRORS: OnceLock<Wording> = OnceLock::new();

/// Words a `message` in the language of the command.
pub fn said(message: impl Into<Message>) -> String {
    ERRORS.get().copied().unwrap_or_default().said(message)
}

/// Prints an error with its causes. Those that the library has a message for are in the language of the command.
pub fn report(error: &anyhow::Error) {
    fn of<E: Error + Clone + Into<Message> + 'static>(
        cause: &(dyn Error + 'static),
    ) -> Option<Message> {
        cause.downcast_ref::<E>().cloned().map(Into::into)
    }
    let kinds =
        [of::<Message>, of::<ParseError>, of::<IllegalMove>, of::<SizeError>, of::<PlanError>];
    let worded =
        |cause| kinds.iter().find_map(|of| of(cause)).map_or_else(|| cause.to_string(), said);
    complain(said(message!(
        "error: {cause}",
        cause = error.chain().map(worded).collect::<Vec<_>>().join(": ")
    )));
}

/// Returns a parser that accepts the whole numbers from `least` to `most`.
pub fn between(least: usize, most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least as u64..=most as u64)
}

/// Returns a parser that turns a name in `choices` into its value. Letter case is ignored if the argument sets `ignore_case`.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).map(|name| {
        let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
        found.expect("clap has checked the name").1
    })
}

#[derive(Default, clap::Args)]
pub struct BoardArgs {
    /// The board's width and height, each from 4 to 16, or five-in-a-row [default: that of --book, or 7x6]
    #[arg(long, value_name = "WxH", value_parser = |name: &str| Position::start(name, None).map(|_| name.to_owned()))]
    size: Option<String>,
    /// The length of a winning line: 4 or 5 [default: that of --book, or 4]
    #[arg(long, value_name = "N")]
    connect: Option<usize>,
}

impl BoardArgs {
    /// Returns the position in which games on the chosen board begin.
    pub fn start(&self) -> Result<Position> {
        Ok(Position::start(self.size.as_deref().unwrap_or("7x6"), self.connect)?)
    }

    /// Returns the size of the chosen board, for a command whose games begin on the empty board.
    pub fn size(&self) -> Result<Size> {
        let start = self.start()?;
        ensure!(
            start.plies() == 0,
            "this command needs a board that begins empty, and {} does not",
            Size::FIVE_IN_A_ROW
        );
        Ok(start.size())
    }

    /// Takes the board and the length of a line from `size`, wherever the user gave no flag.
    pub fn default_to(&mut self, size: Size) {
        self.size.get_or_insert(format!("{}x{}", size.width(), size.height()));
        self.connect.get_or_insert(size.connect());
    }
}

#[derive(clap::Args)]
pub struct NotationArgs {
    #[command(flatten)]
    pub board: BoardArgs,
    /// How moves are written, and whether digits count from 1 or from 0 [default: 1-7]
    #[arg(long, ignore_case = true, value_parser = one_of(Notation::NAMES))]
    notation: Option<Notation>,
}

impl NotationArgs {
    pub fn notation(&self) -> Notation {
        self.notation.unwrap_or_default()
    }

    pub fn reading(&self) -> Result<Reading> {
        let mut reading = Reading::default();
        let start = self.board.start()?;
        (reading.size, reading.start, reading.notation) =
            (start.size(), Some(start), self.notation);
        Ok(reading)
    }
}

#[derive(clap::Args)]
pub struct LanguageArgs {
    /// The language of the sentences: en or fr
    #[arg(long = "lang", value_name = "TAG", default_value = "en")]
    language: quatre::Language,
}

impl LanguageArgs {
    pub fn wording(&self, spelling: &NotationArgs) -> quatre::Wording {
        quatre::Wording::new(spelling.notation(), self.language)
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
    pub fn is_any(&self) -> bool {
        self.book.is_some() || self.no_book
    }

    /// Makes a solver that uses the chosen book. The book's board becomes the default of `board`, and any other board is an error.
    pub fn solver(&self, board: &mut BoardArgs, megabytes: usize) -> Result<Solver> {
        let book = self.book.as_ref().map(Book::open).transpose()?;
        if let Some((book, path)) = book.as_ref().zip(self.book.as_ref()) {
            board.default_to(book.size());
            let (found, wanted) = (book.size(), board.start()?.size());
            let error = BookError::WrongSize { found, wanted };
            ensure!(found == wanted, "{}: {error}", path.display());
        }
        let solver = Solver::with_table(megabytes);
        let mut solver =
            solver.with_context(|| format!("no memory for a table of {megabytes} MB"))?;
        log::debug!("setting: a table of {megabytes} MB, books {}", !self.no_book);
        solver.use_books(!self.no_book);
        solver.set_book(book);
        Ok(solver)
    }
}

#[derive(clap::Args)]
pub struct PowerArgs {
    /// The size of the solver's hash table
    #[arg(long, value_name = "MB", default_value_t = Solver::DEFAULT_MEGABYTES, value_parser = between(1, Solver::MAX_MEGABYTES))]
    pub hash: usize,
    /// How many threads to solve with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = between(1, Budget::MAX_THREADS))]
    pub threads: Option<usize>,
}

impl PowerArgs {
    pub fn threads(&self) -> usize {
        let cores =
            || std::thread::available_parallelism().map_or(1, |n| n.get().min(Budget::MAX_THREADS));
        let threads = self.threads.unwrap_or_else(cores);
        log::debug!("setting: {threads} threads");
        threads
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
    /// Makes the solver that the flags describe. The board of `--book` becomes the default of `board`.
    pub fn solver(&self, board: &mut BoardArgs) -> Result<Solver> {
        self.book.solver(board, self.power.hash)
    }

    /// Returns a budget with the threads of `--threads`, and no limit on time or nodes.
    pub fn budget(&self) -> Budget {
        Budget::new().with_threads(self.power.threads())
    }
}

#[derive(clap::Args)]
pub struct EvaluationArgs {
    /// How Min-Max evaluates a position
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = one_of(Evaluation::CHOICES))]
    evaluation: ::std::option::Option<Evaluation>,
    /// The classic evaluation's points for a run of 2, 3 and 4 stones, and then the bonus for each if it can be extended
    #[arg(long, value_name = "A,B,C,D,E,F", default_value_t, allow_hyphen_values = true)]
    pub points: Points,
}

impl EvaluationArgs {
    /// Returns the evaluation that `--evaluation` names, or `None` for `auto`. Fails if `--points` does not apply to it.
    pub fn chosen(&self) -> Result<Option<Evaluation>> {
        let is_classic = self.evaluation.is_none_or(|own| own == Evaluation::Classic);
        let has_points = self.points != Points::default();
        ensure!(is_classic || !has_points, "--points needs --evaluation classic");
        Ok(self.evaluation)
    }
}

#[derive(clap::Args)]
pub struct LimitArgs {
    /// Give up on a position after this long; a bare number is seconds
    #[arg(long, value_name = "TIME", value_parser = super::durations::seconds)]
    time: Option<Duration>,
    /// Give up after about this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
}

impl LimitArgs {
    pub fn is_any(&self) -> bool {
        self.time.is_some() || self.nodes.is_some()
    }

    pub fn apply(&self, budget: Budget) -> Budget {
        let budget = budget.with_nodes(self.nodes.unwrap_or(u64::MAX));
        self.time.into_iter().fold(budget, Budget::with_time)
    }
}

/// Parses one number, or an inclusive range such as `8-30` or `8..30`.
pub fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (low, high) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let range = low.trim().parse().ok().zip(high.trim().parse().ok()).map(|(low, high)| low..=high);
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected a number, or a rising range such as 8-30")
}

/// Refuses a number of plies at which every game on a board of `size` has ended.
pub fn check_plies(plies: usize, size: Size) -> Result<()> {
    ensure!(plies < size.cells(), "a game on {size} is over after {} plies", size.cells());
    Ok(())
}
