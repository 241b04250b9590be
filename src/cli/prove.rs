//! `quatre prove`: solves a hard position, and saves the proof in a file from which the work can resume.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail};
use indicatif::HumanCount;
use quatre::book::{Book, Jobs, Prove, Shard};
use quatre::{Bounds, Budget, Goal, Outcome, Player, Position};

use super::common::{LimitArgs, NotationArgs, PowerArgs, between, complain};
use super::formats::FormatArgs;
use super::progress::{self, Work};
use super::signals;

/// Solve a hard position, and store the proof as it goes; run it again to resume
///
/// The exit status is 0 once the position is proven, and 1 until then. To share the work among machines, list the open
/// subproblems with --write-jobs, and solve them with --jobs.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre prove --size 8x6 --hash 2048 --out 8x6.proof
  quatre prove --size 8x6 --out 8x6.proof --write-jobs jobs.txt --count 16
  quatre prove --jobs jobs.txt --shard 3/16 --book 8x6.proof --out part3.proof")]
pub struct Args {
    /// The position, as moves or a FEN [default: the one in the file of --out, or the empty board]
    position: Vec<String>,
    /// The proof to write; any bounds that it already holds are kept
    #[arg(short, long, value_name = "FILE", visible_alias = "output")]
    out: PathBuf,
    /// Prove the exact score, and not only the result
    #[arg(long)]
    exact: bool,
    /// Try to prove this player's win first, which saves much work if that player does win [default: a guess]
    #[arg(long, value_name = "PLAYER", ignore_case = true)]
    expect: Option<Winner>,
    /// Store each bound that takes at least this many nodes to prove
    #[arg(long, value_name = "NODES", default_value_t = Prove::DEFAULT_THRESHOLD, value_parser = clap::value_parser!(u64).range(1..))]
    threshold: u64,
    /// Write the open subproblems to this file, instead of solving them
    #[arg(long, value_name = "FILE")]
    write_jobs: Option<PathBuf>,
    /// Roughly how many subproblems to write
    #[arg(long, value_name = "N", default_value_t = 16, requires = "write_jobs", conflicts_with = "jobs", value_parser = between(1, 10_000))]
    count: usize,
    /// Solve the subproblems in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["write_jobs", "position", "exact", "expect", "size", "connect", "notation"])]
    jobs: Option<PathBuf>,
    /// Solve only part I of N of the subproblems, counting from 1
    #[arg(long, value_name = "I/N", default_value = "1/1", requires = "jobs", conflicts_with_all = ["write_jobs", "position", "exact", "expect", "size", "connect", "notation"])]
    shard: Shard,
    /// Use the bounds of this proof too, without copying them
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    spelling: NotationArgs,
    #[command(flatten)]
    power: PowerArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Winner {
    First,
    Second,
    Red,
    Yellow,
}

impl Args {
    pub fn run(mut self) -> Result<bool> {
        let jobs = self.jobs.as_ref().map(Jobs::read).transpose()?;
        let mut prove = Prove::new(&self.out, Position::default());
        (prove.threshold, prove.megabytes) = (self.threshold, self.power.hash);
        prove.known = self.book.as_ref().map(Book::open).transpose()?;
        let (stop, start) = (signals::on_termination()?, Instant::now());
        let budget =
            self.limits.apply(Budget::new().with_threads(self.power.threads()).with_stop(&stop));
        let cost = |nodes: u64| {
            complain(format_args!("nodes {nodes} seconds {:.1}", start.elapsed().as_secs_f64()))
        };
        if let Some(jobs) = jobs {
            let is_done = prove.work(&jobs, self.shard, &budget)?;
            cost(budget.nodes());
            if self.format.is_json() {
                self.format
                    .print("", serde_json::json!({ "done": is_done, "nodes": budget.nodes() }))?;
            }
            return Ok(is_done);
        }

        let earlier = self.out.is_file().then(|| Book::open(&self.out).ok()?.proof()).flatten();
        earlier.inspect(|earlier| self.spelling.board.default_to(earlier.root.size()));
        let game = super::inputs::one_game(&self.position, &self.spelling.reading()?)?;
        let resumed =
            earlier.filter(|old| self.position.is_empty() && old.root.size() == game.size());
        prove.position = resumed.map_or(game.position(), |earlier| earlier.root);
        // A file that was begun for the exact score is unfinished until it has that score.
        let is_exact = self.exact || earlier.is_some_and(|earlier| earlier.goal == Goal::Exact);
        prove.goal = if is_exact { Goal::Exact } else { Goal::Result };
        if let Some(outcome) = prove.position.outcome() {
            bail!("the game is over: {outcome}");
        }
        prove.expected = self.expect.map(|winner| match winner {
            Winner::First => prove.position.first(),
            Winner::Second => prove.position.first().opponent(),
            Winner::Red => Player::Red,
            Winner::Yellow => Player::Yellow,
        });
        let bounds = if let Some(path) = &self.write_jobs {
            let (bounds, jobs) = prove.jobs(self.count, &budget)?;
            jobs.write(path)?;
            complain(format_args!("jobs {}", jobs.len()));
            cost(budget.nodes());
            bounds
        } else {
            let work = Work::described("proving");
            let (bounds, nodes) = prove.run(budget, &mut |nodes, found| {
                let search = progress::of_search(&found, self.spelling.notation());
                work.bar.set_message(format!("{} nodes, {search}", HumanCount(nodes)));
            })?;
            drop(work);
            cost(nodes);
            bounds
        };
        let (text, json) = verdict(&prove.position, bounds, prove.goal, true);
        self.format.print(&text, json)?;
        Ok(bounds.meets(prove.goal))
    }
}

/// Says what `bounds` mean for `position`, as a sentence and as JSON. Nothing is called proven unless `is_checked` is set.
pub fn verdict(
    position: &Position,
    bounds: Bounds,
    goal: Goal,
    is_checked: bool,
) -> (String, serde_json::Value) {
    let state = match bounds.meets(goal) {
        true if is_checked => "proven",
        true => "if those hold",
        false => "open",
    };
    let result = match (bounds.sign().map(|_| bounds.lower.outcome(position)), bounds.exact()) {
        (None, _) => "the result is unknown".to_owned(),
        (Some(Outcome::Draw), _) => "a draw".to_owned(),
        (Some(Outcome::Win(player)), None) => format!("{player} wins"),
        (Some(Outcome::Win(player)), Some(score)) => {
            format!("{player} wins on move {}", position.plies() + score.plies_to_end(position))
        }
    };
    let winner = bounds.sign().map(|_| bounds.lower.outcome(position).word());
    let json = serde_json::json!({ "fen": position.fen(), "proven": state == "proven", "result": winner, "lower": bounds.lower, "upper": bounds.upper });
    (format!("{state}: {result}, score {bounds}"), json)
}
