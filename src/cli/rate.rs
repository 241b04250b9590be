//! `quatre rate`: measures how well an engine plays.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use quatre::Budget;
use quatre::study::rating::{Exam, Plan};
use quatre_referee::hosting::Fault;

use super::common::{BoardArgs, between, complain};
use super::entrants::{self, ConditionArgs, EntrantArgs};
use super::formats::FormatArgs;
use super::progress::Work;

/// Measure an engine: the quality of its moves, its mistakes by kind, and a rating against the levels
///
/// Unless you give a limit, the engine is asked to move in 50 ms, and may take until --timeout. A bot from Kaggle or CodinGame
/// has its site's clock, unless --timeout is given. An illegal, late or missing answer counts as failed, and the run goes on.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre rate 'python3 bot.py'
  quatre rate --protocol kaggle submission.py
  quatre rate ./model --games 0 --concurrency 8 --out answers.jsonl
  quatre rate quatre --option Level=6 --format json")]
pub struct Args {
    /// The command that starts the engine
    engine: String,
    #[command(flatten)]
    entrant: EntrantArgs,
    /// How many positions to ask the engine about
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = between(1, 1_000_000))]
    positions: usize,
    /// How many games the engine plays against quatre's levels
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = between(0, 1000))]
    games: usize,
    /// The seed of the positions and openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Keep every answer in this file, and do not ask again for one that it holds
    #[arg(short, long, value_name = "FILE", visible_alias = "output")]
    out: Option<PathBuf>,
    /// How many copies of the engine are asked at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = between(1, 256))]
    concurrency: usize,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    conditions: ConditionArgs,
    #[command(flatten)]
    board: BoardArgs,
}

fn error(fault: Fault) -> anyhow::Error {
    match fault {
        Fault::Forfeit(_, detail, lines) => {
            lines.iter().for_each(|line| complain(format_args!("    {line}")));
            anyhow!("the engine makes no move: {detail}; `quatre check` says what to change")
        }
        Fault::Referee(cause) => anyhow!(cause),
        Fault::Stopped => anyhow!("the rating was interrupted"),
    }
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        let entrant = [self.entrant.alone(&self.engine)?];
        let size = entrants::board(&mut self.board, &entrant)?;
        self.conditions.protect(&entrant, [], self.out.as_ref())?;
        let (conditions, [entrant]) =
            (self.conditions.conditions(size, Default::default())?, entrant);
        let Args { positions, games, seed, concurrency, .. } = self;
        let is_on_clock = entrant.site.is_some() && self.conditions.timeout.is_none();
        let plan = Plan { positions, games, seed, concurrency, is_on_clock };
        let work = Work::begin("trying out the engine", Budget::new());
        let mut exam = Exam::new(entrant, conditions, plan, self.out.as_deref()).map_err(error)?;
        drop(work);
        if let known @ 1.. = exam.answers.count() {
            complain(format_args!("{known} answers were given before"));
        }
        let work = Work::counted(exam.steps(), "steps of the rating");
        let rating = exam.run(move || work.advance()).map_err(error)?;
        let entrant = &exam.entrant;
        if entrant.follows_games {
            let name = &entrant.name;
            complain(format_args!("{name} may need its past moves, so it is judged on its games"));
        }
        self.format.print(rating.to_text(entrant).trim_end(), rating.to_json(entrant))?;
        rating.shortfalls.iter().for_each(complain);
        rating.failure.map_or(Ok(()), |cause| Err(anyhow!(cause)))
    }
}
