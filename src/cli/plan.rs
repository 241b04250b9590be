//! `quatre plan`: shows a person how to win a position, or checks anybody's strategy.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use quatre::study::{PlanError, Planner, Strategy};
use quatre::{Budget, Player, Wording};
use quatre_platform::message;
use quatre_platform::text::decoded;
use quatre_platform::{Kind, StoredFile};
use serde_json::{Value, json};

use super::common::{BookArgs, LanguageArgs, complain, one_of};
use super::formats::{Format, Formats};
use super::inputs::{PositionArgs, open_text};
use super::progress::Work;

const FORMATS: Formats = &[
    (Format::Text, "Boards and sentences"),
    (Format::Json, "One object, which --check reads"),
    (Format::Html, "A booklet to print"),
];
const PLAYERS: &[(&str, Player)] = &[("red", Player::Red), ("yellow", Player::Yellow)];
const STRATEGY: Kind = Kind {
    name: "a strategy",
    recognises: |file| {
        serde_json::from_reader(decoded(file))
            .is_ok_and(|json: Value| json.get("branches").is_some())
    },
    may_stream: false,
};
/// The flags that only a search uses.
const OF_SEARCH: [&str; 12] = [
    "player", "time", "out", "book", "no_book", "position", "size", "connect", "input", "column",
    "mover", "first",
];

/// Show how to win a position, or to hold its draw, against every defence
///
/// The answer is one plan, which is a picture with a few rules. Where no plan is found, it is a few moves to remember, and a plan
/// at the end of each line.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre plan 45555444214577
  quatre plan --size 6x5 --player yellow --time 60 --out 6x5.json
  quatre plan --check 6x5.json --format html > booklet.html")]
pub struct Args {
    /// Whose strategy to find [default: the winner, or in a drawn position the player to move]
    #[arg(long, value_name = "COLOUR", ignore_case = true, value_parser = one_of(PLAYERS))]
    player: Option<Player>,
    /// Answer after this long with the smallest strategy so far; a bare number is seconds [default: 5]
    #[arg(long, value_name = "TIME", value_parser = super::durations::seconds)]
    time: Option<Duration>,
    /// Keep the strategy in this file as JSON; run it again to go on shrinking it
    #[arg(short, long, value_name = "FILE", visible_alias = "output")]
    out: Option<PathBuf>,
    /// Search for nothing, but follow each strategy in this file through every defence
    #[arg(long, value_name = "FILE", conflicts_with_all = OF_SEARCH)]
    check: Option<PathBuf>,
    /// How to print it
    #[arg(long, ignore_case = true, default_value = "text", value_parser = Format::parser(FORMATS))]
    format: Format,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    input: PositionArgs,
    #[command(flatten)]
    book: BookArgs,
}

impl Args {
    pub fn run(mut self) -> Result<bool> {
        let wording = self.language.wording(&self.input.spelling);
        if let Some(path) = &self.check {
            return check(path, self.format, wording).with_context(|| path.display().to_string());
        }
        let solver =
            self.book.solver(&mut self.input.spelling.board, quatre::Solver::DEFAULT_MEGABYTES)?;
        let (game, mut planner) = (self.input.game()?, Planner::default());
        let named = || self.out.iter().map(|path| path.display().to_string()).collect::<String>();
        let file = self
            .out
            .as_deref()
            .map(|path| StoredFile::claim(path, STRATEGY))
            .transpose()
            .with_context(named)?;
        if let Some(file) = file.as_ref().filter(|file| file.has_content()) {
            planner.earlier = strategies(file.path())
                .and_then(|mut all| Ok(all.swap_remove(0)?))
                .map(Some)
                .with_context(named)?;
        }
        (planner.player, planner.time) = (self.player, self.time.unwrap_or(Planner::DEFAULT_TIME));
        let save = |strategy: &Strategy| {
            let write =
                |file: &StoredFile| file.replace(|new| writeln!(new, "{}", stored(strategy)));
            file.iter().try_for_each(write).with_context(named)
        };
        let work = Work::begin("planning", Budget::new());
        let strategy = planner.plan_keeping(&solver, &game, &work.budget, &mut |strategy| {
            work.bar.set_message(format!("{} entries", strategy.entries()));
            save(strategy).unwrap_or_else(|cause| complain(format_args!("{cause:#}")));
        });
        drop(work);
        solver.check()?;
        let strategy = strategy.map_err(|cause| match cause {
            PlanError::NotFound => anyhow::Error::new(message!("{cause}: raise --time", cause)),
            cause => cause.into(),
        })?;
        save(&strategy)?;
        let text = match self.format {
            Format::Json => strategy.to_json(wording).to_string(),
            Format::Html => strategy.booklet(wording),
            _ => strategy.text(wording),
        };
        Ok(writeln!(io::stdout(), "{}", text.trim_end()).map(|()| true)?)
    }
}

/// Returns a strategy as a file keeps it. Its text would make the file many times as large.
fn stored(strategy: &Strategy) -> Value {
    let mut json = strategy.to_json(Wording::default());
    json.as_object_mut().map(|fields| fields.remove("text"));
    json
}

/// Reads and checks the strategies in a file, which has one JSON object or several.
fn strategies(path: &Path) -> Result<Vec<Result<Strategy, PlanError>>> {
    let objects = serde_json::Deserializer::from_reader(open_text(path)?).into_iter();
    let all: Vec<_> = objects
        .map(|json| Ok(Strategy::from_json(json?, &Budget::new())))
        .collect::<Result<_>>()?;
    ensure!(!all.is_empty(), message!("the file has no strategy"));
    Ok(all)
}

/// Prints whether each strategy in a file holds, or its booklet, and returns whether all do.
fn check(path: &Path, format: Format, wording: Wording) -> Result<bool> {
    let all = strategies(path)?;
    for checked in &all {
        let text = match (checked, format) {
            (Ok(strategy), Format::Html) => strategy.booklet(wording),
            (Ok(strategy), Format::Json) => {
                json!({ "holds": true, "entries": strategy.entries() }).to_string()
            }
            (Ok(strategy), _) => format!("holds, entries {}", strategy.entries()),
            (Err(cause @ PlanError::Fails { .. }), Format::Text) => cause.to_string(),
            (Err(cause @ PlanError::Fails { .. }), Format::Json) => {
                json!({ "holds": false, "cause": cause.to_string() }).to_string()
            }
            (Err(cause), _) => return Err(cause.clone().into()),
        };
        writeln!(io::stdout(), "{text}")?;
    }
    Ok(all.iter().all(Result::is_ok))
}
