//! `quatre book`: building, joining and checking books.

use std::io::{self, Write};
use std::path::PathBuf;

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::HumanDuration;
use quatre::book::{self, Book, Build, Census, Shard};

use super::common::{BoardArgs, PowerArgs, complain};
use super::progress;

/// Without a terminal, progress is a line this often.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

/// Build, merge, verify or describe an opening book
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quatre book build --size 6x5 --depth 8 --out 6x5.book")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Solve every position up to a depth; run it again to resume
    #[command(after_help = "Examples:
  quatre book build --depth 8 --hash 1024 --out 8.book
  quatre book build --depth 8 --shard 3/16 --out part3.book")]
    Build {
        /// The plies that the book covers
        #[arg(long, value_name = "PLIES", visible_alias = "plies")]
        depth: usize,
        /// Then add the expensive deeper positions of this many seeded, well-played games
        #[arg(long, value_name = "N", default_value_t = 0)]
        games: u32,
        /// A deeper position is expensive when it takes more nodes than this
        #[arg(long, value_name = "NODES", default_value_t = 60_000, value_parser = clap::value_parser!(u64).range(1..))]
        threshold: u64,
        /// Do only part I of N, counting from 1
        #[arg(long, value_name = "I/N", default_value = "1/1")]
        shard: Shard,
        /// The book; what it already holds is kept
        #[arg(short, long, value_name = "FILE", visible_alias = "output")]
        out: PathBuf,
        #[command(flatten)]
        board: BoardArgs,
        #[command(flatten)]
        power: PowerArgs,
    },
    /// Join shards, books, or the journals of unfinished builds
    #[command(after_help = "Example:\n  quatre book merge --out 8.book part*.book")]
    Merge {
        /// The parts
        #[arg(required = true, value_name = "FILE")]
        parts: Vec<PathBuf>,
        /// The joined book; what it already holds is kept
        #[arg(short, long, value_name = "FILE", visible_alias = "output")]
        out: PathBuf,
    },
    /// Check each entry against its children, and solve a sample again
    #[command(after_help = "Example:\n  quatre book verify --sample 1000 8.book")]
    Verify {
        /// The book [default: the built-in one]
        file: Option<PathBuf>,
        /// How many entries are solved again
        #[arg(long, value_name = "N", default_value_t = 1000)]
        sample: usize,
        /// The seed that picks them
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        #[command(flatten)]
        power: PowerArgs,
    },
    /// Describe a book, and count its wins, draws and losses by ply
    #[command(after_help = "Example:\n  quatre book info --plies 8")]
    Info {
        /// The book [default: the built-in one]
        file: Option<PathBuf>,
        /// Count only up to this ply, which is quicker
        #[arg(long, value_name = "N")]
        plies: Option<usize>,
    },
}

impl Args {
    pub fn run(self) -> Result<bool> {
        let open = |file: Option<PathBuf>| file.map_or(Ok(Book::embedded()), Book::open);
        match self.command {
            Command::Build { depth, games, threshold, shard, out, board, power } => {
                let mut build = Build::new(out, board.size()?);
                (build.shard, build.threads, build.megabytes) =
                    (shard, power.threads(), power.hash);
                build.cover(depth, &mut reporter("positions"))?;
                if games > 0 {
                    build.deepen(games.into(), threshold, &mut reporter("games"))?;
                }
            }
            Command::Merge { parts, out } => book::merge(&parts, &out)?,
            Command::Verify { file, sample, seed, power } => {
                return verify(&open(file)?, (sample, seed), &power);
            }
            Command::Info { file, plies } => info(&open(file)?, plies.unwrap_or(usize::MAX))?,
        }
        Ok(true)
    }
}

/// Shows progress as a bar, or as a line now and then for a job's log.
fn reporter(things: &'static str) -> impl FnMut(usize, usize) {
    let (bar, start) = (progress::counter(things), Instant::now());
    let mut logged = start;
    move |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        if bar.is_hidden() && (logged.elapsed() > LOG_INTERVAL || done == total) {
            logged = Instant::now();
            let left = start.elapsed().mul_f64((total - done) as f64 / done as f64);
            complain(format_args!("{done}/{total} {things}, {} left", HumanDuration(left)));
        }
    }
}

fn verify(book: &Book, sample: (usize, u64), power: &PowerArgs) -> Result<bool> {
    let findings =
        book.verify(sample, (power.threads(), power.hash), &mut reporter("positions"))?;
    let mut out = io::stdout().lock();
    for (position, stored, other) in &findings.faults {
        writeln!(out, "wrong: {} has {stored}, against {other}", position.fen())?;
    }
    let book::Findings { entries, compared, solved, faults, .. } = findings;
    writeln!(
        out,
        "{entries} entries, {compared} compared with children, {solved} solved again, {} wrong",
        faults.len()
    )?;
    Ok(faults.is_empty())
}

fn info(book: &Book, plies: usize) -> Result<()> {
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "version {}\nboard {}\nbytes {}",
        book.version(),
        book.size(),
        book.bytes().len()
    )?;
    writeln!(out, "depth {}\nthreshold {}\n", book.depth(), book.threshold())?;
    writeln!(out, "Results are red's, and count both mirror images and finished games.")?;
    writeln!(out, "ply   entries      wins     draws    losses   missing")?;
    for (ply, Census { entries, results, .. }) in book.census(plies)?.into_iter().enumerate() {
        let results = results.into_iter().flatten().map(|count| format!("{count:10}"));
        writeln!(out, "{ply:3}{entries:10}{}", results.collect::<String>())?;
    }
    Ok(())
}
