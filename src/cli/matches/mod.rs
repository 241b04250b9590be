//! `quatre match`: refereeing two engines.

mod entrants;
mod summary;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use quatre::records::{Form, GameLog, Item, Reading};
use quatre::study::Openings;
use quatre::{Game, Size, Solver};

use super::common::{BoardArgs, BookArgs, between, complain, one_of};
use super::inputs::{FORMS, file_items};
use super::referee::{Match, Sprt, Standings};
use super::{progress, signals};
use entrants::EntrantArgs;

/// The most nodes that the solver spends to judge one position.
const AUDIT_NODES: u64 = 3_000_000;
/// The most openings that are made up. A longer match uses them again.
const MAX_OPENINGS: usize = 100_000;

/// Play a match between two engines, and judge their moves
///
/// Each opening is played twice, with colours swapped. An illegal move, a crash, a hang or a flag
/// loses that game. A value that begins with 1: or 2: is for that engine alone.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre match quatre quatre --option 1:Level=5 --option 2:Level=4 --games 200
  quatre match quatre './other --fast' --notation 2:0-6 --tc 10+0.1 --out games.jsonl")]
pub struct Args {
    #[command(flatten)]
    entrants: EntrantArgs,
    /// How many games
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = between(1, 1_000_000_000))]
    games: usize,
    /// How many games at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = between(1, 256))]
    concurrency: usize,
    /// A file of openings, as `quatre openings` writes them [default: random ones]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// What the lines of that file are, where they could be read in two ways
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = one_of(&FORMS))]
    input: Form,
    /// The length of the random openings
    #[arg(long, value_name = "N", default_value_t = 4, conflicts_with = "openings")]
    plies: usize,
    /// Their seed
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "openings")]
    seed: u64,
    /// Stop once the first engine is shown to be ELO1 stronger, or only ELO0
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Append each game to this file as it ends, in JSON Lines
    #[arg(short, long, value_name = "FILE", visible_alias = "output")]
    out: Option<PathBuf>,
    /// How late a move may be
    #[arg(long, value_name = "MS", default_value_t = 25)]
    margin: u32,
    /// How long any answer may take when no clock says
    #[arg(long, value_name = "MS", default_value_t = 30_000)]
    timeout: u32,
    /// Do not judge the moves with the solver
    #[arg(long)]
    no_audit: bool,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    book: BookArgs,
}

fn sprt(text: &str) -> Result<Sprt, &'static str> {
    match text.split_once(',').and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok())) {
        Some((elo0, elo1)) if -1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0 => {
            Ok(Sprt { elo0, elo1 })
        }
        _ => Err("expected two rising Elo differences within 1000, such as 0,10"),
    }
}

impl Args {
    pub fn run(self) -> Result<bool> {
        let size = self.board.size()?;
        let solver = self.book.solver(size, Solver::DEFAULT_MEGABYTES)?;
        let plan = Match {
            entrants: self.entrants.entrants()?,
            size,
            openings: self.openings(size)?,
            games: self.games,
            concurrency: self.concurrency,
            margin: Duration::from_millis(self.margin.into()),
            patience: Duration::from_millis(self.timeout.into()),
            judge: (!self.no_audit).then_some((&solver, AUDIT_NODES)),
        };
        let stop = signals::on_termination()?;
        plan.check().map_err(anyhow::Error::msg)?;
        let open = |path: &PathBuf| GameLog::open(path).with_context(|| path.display().to_string());
        let mut file = self.out.as_ref().map(open).transpose()?;
        let (mut standings, mut written, mut decided) = (Standings::default(), Ok(()), None);
        let bar = progress::counter("games");
        bar.set_length(self.games as u64);
        plan.run(&stop, |played| {
            standings.add(&played);
            let stored = file.as_mut().map_or(Ok(()), |file| file.append(&played.record));
            let shown =
                bar.suspend(|| writeln!(io::stdout(), "{}", summary::game(&played, &standings)));
            bar.set_message(summary::elo(&standings));
            bar.inc(1);
            if written.is_ok() {
                written = stored.and(shown);
            }
            decided = decided.or(self.sprt.and_then(|sprt| standings.decision(sprt)));
            if written.is_err() || decided.is_some() {
                stop.raise();
            }
        });
        bar.finish_and_clear();
        written?;
        let names = plan.entrants.each_ref().map(|entrant| entrant.name.as_str());
        write!(
            io::stdout(),
            "\n{}",
            summary::table(names, &standings, self.sprt.map(|sprt| (sprt, decided)))
        )?;
        let is_interrupted = stop.is_raised() && decided.is_none();
        if is_interrupted {
            complain("the match was interrupted");
        }
        Ok(!is_interrupted)
    }

    fn openings(&self, size: Size) -> Result<Vec<Game>> {
        let Some(path) = &self.openings else {
            ensure!(
                self.plies < size.cells(),
                "a game on {size} is over after {} plies",
                size.cells()
            );
            let games: Vec<Game> = Openings::new(size, self.plies, self.seed)
                .take(self.games.div_ceil(2).min(MAX_OPENINGS))
                .collect();
            ensure!(!games.is_empty(), "found no opening of {} plies", self.plies);
            return Ok(games);
        };
        let mut games = Vec::new();
        let mut reading = Reading::default();
        (reading.size, reading.form) = (size, self.input);
        let items = file_items(path, &reading);
        for (place, item) in items.with_context(|| path.display().to_string())? {
            match item {
                Item::Game(game) if game.size() != size => {
                    bail!("{place}the board is {}: say so with --size", game.size())
                }
                Item::Game(game) if game.position().outcome().is_some() => {
                    bail!("{place}the game is over")
                }
                Item::Game(game) => games.push(game),
                Item::Warning(text) => complain(format_args!("warning: {place}{text}")),
                Item::Error(text) => bail!("{place}{text}"),
            }
        }
        ensure!(!games.is_empty(), "{} has no opening", path.display());
        Ok(games)
    }
}
