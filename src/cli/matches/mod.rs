//! `quatre match`: refereeing a match or a tournament.

mod config;
mod openings;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::FromArgMatches;
use openings::OpeningArgs;
use quatre::book::Shard;
use quatre::study::audit;
use quatre::{Budget, Game, Solver};
use quatre_referee::check::probe;
use quatre_referee::hosting::{Conditions, Entrant, Fault, Site};
use quatre_referee::standings::{Ledger, Sprt, Table};
use quatre_referee::tournament::{Judge, Schedule, Tournament, summary};
use serde_json::{Value, json};

use super::common::{BoardArgs, BookArgs, between, complain};
use super::durations;
use super::entrants::{self, ConditionArgs, EntrantArgs};
use super::formats::{FormatArgs, with_json_flag};
use super::progress::Work;

const DEFAULT_GAMES: usize = 100;
const MAX_GAMES: usize = 1_000_000_000;
/// The most nodes that the solver spends to judge one position.
const AUDIT_NODES: u64 = 3_000_000;

/// Play a match or a tournament between engines, and judge their moves
///
/// Each opening is played twice, with colours swapped. An engine loses a game if it makes an illegal move, crashes, hangs or runs
/// out of time. A flag's value that begins with 1:, 2: and so on applies to that engine alone.
#[derive(clap::Args)]
#[command(
    args_override_self = true,
    after_help = "Examples:
  quatre match quatre quatre --option 1:Level=5 --option 2:Level=4 --games 200
  quatre match ./new ./old --sprt 0,10 --movetime 50
  quatre match quatre submission.py --protocol 2:kaggle
  quatre match quatre ./a './b --fast' --notation 3:0-6 --tc 10+0.1 --out games.jsonl --resume"
)]
pub struct Args {
    /// The commands that start the engines: two or more
    #[arg(value_name = "ENGINE", required_unless_present = "config")]
    engines: Vec<String>,
    /// Take settings from this TOML file; flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    entrants: EntrantArgs,
    /// Let only the first engine play the others
    #[arg(long)]
    gauntlet: bool,
    /// Let the second player take the first stone instead of moving [default: only if a bot from CodinGame plays]
    #[arg(long)]
    swap: bool,
    /// How many games each pair of engines plays [default: 100, or as many as --sprt needs]
    #[arg(long, value_name = "N", value_parser = between(1, MAX_GAMES))]
    games: Option<usize>,
    /// How many games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = between(1, 256))]
    concurrency: usize,
    #[command(flatten)]
    openings: OpeningArgs,
    /// Stop once a sequential test shows that the first engine is ELO1 stronger than the second, or only ELO0 stronger
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true, conflicts_with = "shard")]
    sprt: Option<Sprt>,
    /// Append each game to this file as it ends, in JSON Lines
    #[arg(short, long, value_name = "FILE", visible_alias = "output")]
    out: Option<PathBuf>,
    /// Play only the games that the file of --out lacks
    #[arg(long)]
    resume: bool,
    /// Play only part I of N of the games, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Append each game to this file as PGN
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// How late a move may be; a bare number is milliseconds [default: 25ms]
    #[arg(long, value_name = "TIME", value_parser = durations::milliseconds)]
    margin: Option<Duration>,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    conditions: ConditionArgs,
    /// Do not judge the moves with the solver
    #[arg(long)]
    no_audit: bool,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    book: BookArgs,
}

/// The output of `quatre match --json`: the fields of the standings, and the state of any sequential test.
#[derive(serde::Serialize)]
struct Report {
    #[serde(flatten)]
    standings: Value,
    sprt: Option<Value>,
}

fn sprt(text: &str) -> Result<Sprt, &'static str> {
    match text.split_once(',').and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok())) {
        Some((elo0, elo1)) if -1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0 => {
            Ok(Sprt { elo0, elo1 })
        }
        _ => Err("expected two rising Elo differences within 1000, such as 0,10"),
    }
}

/// Parses the settings in the file at `path` followed by the real command line, so that flags override the file.
fn with_config(path: &Path) -> Result<Args> {
    let configured = config::arguments(path)?.into_iter().map(OsString::from);
    let words = configured.chain(super::words().into_iter().skip(2));
    let command =
        <Args as clap::Args>::augment_args(clap::Command::new("quatre match").no_binary_name(true));
    let parsed = with_json_flag(command)
        .try_get_matches_from(words)
        .and_then(|matches| Args::from_arg_matches(&matches));
    parsed.map_err(|error| {
        let text = error.to_string();
        anyhow!("{}", text.lines().next().unwrap_or_default().trim_start_matches("error: "))
    })
}

impl Args {
    pub fn run(mut self) -> Result<bool> {
        if let Some(path) = &self.config {
            self = with_config(path).with_context(|| path.display().to_string())?;
        }
        ensure!(
            !self.book.is_any() || !self.no_audit || self.openings.balanced,
            "--book and --no-book have no effect with --no-audit, unless --balanced is given"
        );
        let entrants = self.entrants.entrants(&self.engines)?;
        entrants::board(&mut self.board, &entrants)?;
        let read = [&self.config, &self.openings.openings].into_iter().flatten().cloned();
        self.conditions.protect(&entrants, read, self.out.iter().chain(&self.pgn))?;
        let solver = self.book.solver(&mut self.board, Solver::DEFAULT_MEGABYTES)?;
        let tournament = self.plan(entrants, &solver)?;
        let stop = tournament.conditions.stop.clone();
        let judge = |game: &Game, opening| {
            let audit = audit(&solver, game, opening, AUDIT_NODES, &Budget::new().with_stop(&stop));
            // If the book is false, the game is still recorded, but with no judgement of its moves.
            solver.check().map(|()| audit).unwrap_or_default()
        };
        let tournament =
            Tournament { judge: (!self.no_audit).then_some(&judge as Judge<'_>), ..tournament };
        let mut standing = tournament.begin(&self.out, &self.pgn, self.resume)?;
        if self.resume {
            complain(format_args!("{} games were played before", standing.resumed.len()));
        }
        let work = Work::counted(tournament.schedule.count(), "games");
        let (bar, mut evidence) = (&work.bar, summary::Evidence::default());
        bar.set_position(standing.resumed.len() as u64);
        tournament.run(&mut standing, |played, ledger| {
            solver.check()?;
            let ([a, b], _) = tournament.schedule.game(played.record.game);
            let duel = ledger.duel(a.min(b), a.max(b));
            bar.suspend(|| {
                let line = (!self.format.is_json()).then(|| summary::game(&played.record, duel));
                line.map_or(Ok(()), |line| writeln!(io::stdout(), "{line}"))
                    .map(|()| evidence.lines(played).into_iter().for_each(complain))
            })?;
            (tournament.entrants.len() == 2).then(|| bar.set_message(summary::elo(duel)));
            work.advance();
            Ok(())
        })?;
        drop(work);
        let (ledger, decided) = (&standing.ledger, standing.decided);
        if self.format.is_json() {
            let verdict = |sprt| json!({ "llr": ledger.duel(0, 1).llr(sprt), "stronger": decided });
            let report =
                Report { standings: Table::new(ledger).to_json(), sprt: self.sprt.map(verdict) };
            writeln!(io::stdout(), "{:#}", json!(report))?;
        } else {
            let table = summary::table(ledger, self.sprt.map(|sprt| (sprt, decided)));
            write!(io::stdout(), "\n{table}")?;
        }
        ledger.warning().into_iter().for_each(complain);
        ensure!(
            !tournament.is_futile(ledger),
            "the engines only repeat their games, so the test cannot end: raise --plies, or give more openings"
        );
        let is_interrupted = stop.is_raised() && decided.is_none();
        if is_interrupted {
            let hint = if self.out.is_some() { "; --resume goes on" } else { "" };
            complain(format_args!("the match was interrupted{hint}"));
        }
        ensure!(is_interrupted || ledger.games > 0, "no game was played");
        ensure!(is_interrupted || ledger.has_move, "no engine made a legal move");
        Ok(!is_interrupted)
    }

    /// Checks the flags and chooses the openings. Returns the tournament, which has no judge of moves yet.
    fn plan(&self, mut entrants: Vec<Entrant>, solver: &Solver) -> Result<Tournament<'static>> {
        let (engines, size) = (self.engines.len(), self.board.size()?);
        ensure!(
            (2..=Ledger::MAX_ENGINES).contains(&engines),
            "a match takes from 2 to {} engines, not {engines}",
            Ledger::MAX_ENGINES
        );
        ensure!(engines == 2 || self.sprt.is_none(), "--sprt compares two engines, not {engines}");
        ensure!(self.out.is_some() || !self.resume, "--resume needs the file of --out");
        let has_clock =
            |entrant: &Entrant| entrant.time_control.is_some() || entrant.limits.movetime.is_some();
        ensure!(
            self.margin.is_none() || entrants.iter().any(has_clock),
            "--margin has no effect, since no engine has a clock"
        );
        self.conditions.refuse_idle_timeout(&entrants)?;
        let games =
            self.games.unwrap_or(if self.sprt.is_some() { MAX_GAMES } else { DEFAULT_GAMES });
        let has_swap = self.swap || entrants::has_codingame(&entrants);
        let has_kaggle = entrants.iter().any(|entrant| entrant.site == Some(Site::Kaggle));
        ensure!(
            self.swap || !has_swap || !has_kaggle,
            "CodinGame has the swap rule, which a bot from Kaggle never meets; --swap plays by it all the same"
        );
        let is_from_start = has_swap || has_kaggle && !self.openings.balanced;
        let openings = self.openings.openings(size, games.div_ceil(2), is_from_start, solver)?;
        let longest = openings.iter().map(|game| game.position().plies()).max().unwrap_or(0);
        ensure!(
            longest == 0 || !entrants::has_codingame(&entrants),
            "a bot from CodinGame knows only games from the empty board"
        );
        ensure!(
            longest < 2 || !has_swap,
            "a swap comes after the first stone, so an opening may have one at most"
        );
        // Until here, a signal ends the process at once, since there is nothing to lose.
        let conditions = Conditions {
            has_swap,
            ..self.conditions.conditions(size, self.margin.unwrap_or(Conditions::MARGIN))?
        };
        // Stored games belong to a bot's files, which include the data that it loads.
        for entrant in entrants.iter_mut().filter(|_| self.out.is_some()) {
            let _work = Work::begin("loading a bot", Budget::new());
            match probe(entrant, &conditions, true) {
                Err(Fault::Referee(cause)) => bail!(cause),
                Err(Fault::Stopped) => bail!("the match was interrupted"),
                _ => (),
            }
        }
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        Ok(Tournament {
            entrants,
            conditions,
            schedule: Schedule::new(engines, self.gauntlet, games, openings, shard),
            concurrency: self.concurrency,
            judge: None,
            sprt: self.sprt,
            is_endless: self.sprt.is_some() && self.games.is_none(),
        })
    }
}
