//! `quatre review`: a verdict on each move of a game.

mod picking;
mod summary;

use std::cell::LazyCell;
use std::io::{self, Write};

use anyhow::{Result, ensure};
use picking::PickArgs;
use quatre::records::Item;
use quatre::study::{review, review_with_swap};
use quatre_platform::message;
use summary::{Summary, heading};

use super::common::{LanguageArgs, SolverArgs, complain, said};
use super::formats::{Format, Formats};
use super::inputs::InputArgs;
use super::progress::Work;
use super::refusals::Refusals;
use super::signals;

const FORMATS: Formats = &[
    (Format::Text, "A table, a chart and a summary"),
    (Format::Json, "One JSON object a game, each on its own line"),
];

/// Judge each move of a game by its exact score
///
/// A game may be a string of moves, PGN, an episode of Kaggle's ConnectX, or a record of `quatre match`.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre review 44536221
  quatre review --engine bot --result loss games.jsonl
  quatre review --summary games.pgn")]
pub struct Args {
    #[command(flatten)]
    inputs: InputArgs,
    #[command(flatten)]
    picking: PickArgs,
    /// Print only a few lines that sum up all games
    #[arg(long)]
    summary: bool,
    /// How to print the review
    #[arg(long, ignore_case = true, default_value = "text", value_parser = Format::parser(FORMATS))]
    format: Format,
    /// The most nodes for one position; a move that needs more, and all moves before it, get no exact score
    #[arg(long, value_name = "N", default_value_t = 50_000_000)]
    nodes: u64,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Args {
    pub fn run(mut self) -> Result<bool> {
        let (wording, is_json) =
            (self.language.wording(&self.inputs.spelling), self.format == Format::Json);
        let solver = self.solver.solver(&mut self.inputs.spelling.board)?;
        signals::exit_when_output_closes();
        let (mut out, mut refusals, mut summary) =
            (io::stdout().lock(), Refusals::default(), Summary::default());
        let work = LazyCell::new(|| Work::begin("reviewing", self.solver.budget()));
        let (mut count, mut highest) = (0, 0);
        let mut reading = self.inputs.reading()?;
        reading.keep = true;
        for (place, item) in self.inputs.items(reading) {
            count += usize::from(!matches!(item, Item::Warning(_)));
            let Some((game, notes)) = refusals.game(&place, item) else { continue };
            ensure!(
                !notes.has_answer(),
                "{place}this is a position with a move to judge, and no game: use `quatre grade`"
            );
            let about = *notes.about.unwrap_or_default();
            if game.moves().is_empty() && about.forfeit.is_none() {
                refusals.add(said(place.of(message!("there are no moves to review"))));
                continue;
            }
            refusals.answered += 1;
            highest = highest.max(about.number.unwrap_or(count));
            if !self.picking.takes(&game, &about, count) {
                continue;
            }
            let budget = &work.budget;
            let review = match about.swapped {
                Some(is_taken) => review_with_swap(&solver, &game, is_taken, self.nodes, budget),
                None => review(&solver, &game, about.opening, self.nodes, budget),
            };
            solver.check()?;
            let gap = if summary.games > 0 { "\n" } else { "" };
            match (self.summary, is_json) {
                (true, _) => (),
                (_, true) => writeln!(out, "{}", about.annotate(&game, review.to_json(wording)))?,
                (_, false) => {
                    write!(out, "{gap}{}{}", heading(&about, wording), review.to_text(wording))?
                }
            }
            summary.add(&review, &about);
            work.advance();
        }
        ensure!(count > 0, message!("there is no game to review"));
        ensure!(
            summary.games > 0 || refusals.answered == 0,
            message!(
                "none of the {games} games fits --engine, --result and --game",
                games = refusals.answered
            )
        );
        match (self.summary, is_json) {
            (true, true) => writeln!(out, "{}", summary.to_json())?,
            (true, false) => write!(out, "{}", summary.to_text(wording))?,
            (false, false) if summary.games > 1 => write!(out, "\n{}", summary.to_text(wording))?,
            _ => (),
        }
        if self.picking.highest() > highest {
            complain(said(message!(
                "warning: --game asks for more, but the last game is {highest}",
                highest
            )));
        }
        Ok(refusals.finish())
    }
}
