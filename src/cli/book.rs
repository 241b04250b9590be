//! `quatre book`: building, joining and checking books.

use std::path::PathBuf;

use anyhow::Result;
use quatre::Goal;
use quatre::book::{self, Book, Build, Census, Shard, Strip, Verify};
use serde_json::json;

use super::common::{BoardArgs, PowerArgs, between};
use super::formats::FormatArgs;
use super::progress::reporter;
use super::prove::verdict;

/// Build, merge, pack, verify, strip or describe a book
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
        /// Cover every position with up to this many stones
        #[arg(long, value_name = "PLIES", visible_alias = "plies")]
        depth: usize,
        /// Then play this many games, and add their deeper positions that are costly to solve
        #[arg(long, value_name = "N", default_value_t = 0)]
        games: u32,
        /// Count a deeper position as costly if solving it takes more nodes than this
        #[arg(long, value_name = "NODES", default_value_t = 60_000, requires = "games", value_parser = clap::value_parser!(u64).range(1..))]
        threshold: u64,
        /// Do only part I of N, counting from 1
        #[arg(long, value_name = "I/N", default_value = "1/1")]
        shard: Shard,
        /// The book to write; any scores that it already holds are kept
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
        /// The files to join
        #[arg(required = true, value_name = "FILE")]
        parts: Vec<PathBuf>,
        /// The joined book; any scores that it already holds are kept
        #[arg(short, long, value_name = "FILE", visible_alias = "output")]
        out: PathBuf,
    },
    /// Write a large, finished book again, with the same scores in about a quarter of the room
    #[command(after_help = "Example:\n  quatre book pack 12.book --out packed.book")]
    Pack {
        /// The book that `quatre book build` wrote
        book: PathBuf,
        /// The packed book to write
        #[arg(short, long, value_name = "FILE", visible_alias = "output")]
        out: PathBuf,
    },
    /// Turn a finished proof into a book that plays it; run it again to resume
    #[command(after_help = "Example:\n  quatre book strip 8x6.proof --hash 2048 --out 8x6.book")]
    Strip {
        /// The file that `quatre prove` wrote
        proof: PathBuf,
        /// The most nodes that the side whose result is proven may need to find a move that is not in the book
        #[arg(long, value_name = "N", default_value_t = Strip::DEFAULT_NODES)]
        nodes: u64,
        /// The book to write
        #[arg(short, long, value_name = "FILE", visible_alias = "output")]
        out: PathBuf,
        #[command(flatten)]
        power: PowerArgs,
    },
    /// Check every score and prove every bound again, without trusting the file
    ///
    /// The exit status is 0 only if everything that was checked holds, and any proof in the file is finished.
    #[command(
        after_help = "Examples:\n  quatre book verify 8x6.proof\n  quatre book verify --sample 1000 8.book"
    )]
    Verify {
        /// The book [default: the built-in one]
        file: Option<PathBuf>,
        /// Check only this many scores and this many bounds, picked at random [default: all]
        #[arg(long, value_name = "N", value_parser = between(1, usize::MAX))]
        sample: Option<usize>,
        /// The random seed of --sample
        #[arg(long, value_name = "N", default_value_t = 0, requires = "sample")]
        seed: u64,
        /// Do only part I of N of the searches, counting from 1
        #[arg(long, value_name = "I/N", default_value = "1/1")]
        shard: Shard,
        /// Count a bound as unproven if proving it takes more nodes than this
        #[arg(long, value_name = "N", default_value_t = Verify::default().nodes)]
        nodes: u64,
        /// Note in this file how far the check has come, and go on from there after an interruption
        #[arg(long, value_name = "FILE")]
        resume: Option<PathBuf>,
        #[command(flatten)]
        format: FormatArgs,
        #[command(flatten)]
        power: PowerArgs,
    },
    /// Describe a book, and count its wins, draws and losses by ply
    #[command(after_help = "Example:\n  quatre book info --plies 8")]
    Info {
        /// The book [default: the built-in one]
        file: Option<PathBuf>,
        /// Count positions with up to this many stones [default: all, without the results of very large plies]
        #[arg(long, value_name = "N")]
        plies: Option<usize>,
        #[command(flatten)]
        format: FormatArgs,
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
            Command::Pack { book, out } => book::pack(&Book::open(book)?, out)?,
            Command::Strip { proof, nodes, out, power } => {
                let mut strip = Strip::new(out);
                (strip.nodes, strip.threads, strip.megabytes) =
                    (nodes, power.threads(), power.hash);
                strip.run(&Book::open(proof)?, &mut reporter("positions"))?;
            }
            Command::Verify { file, sample, seed, shard, nodes, resume, format, power } => {
                let mut plan = Verify::default();
                (plan.sample, plan.seed, plan.shard, plan.nodes) = (sample, seed, shard, nodes);
                (plan.threads, plan.megabytes, plan.resume) = (power.threads(), power.hash, resume);
                return verify(&open(file)?, &plan, &format);
            }
            Command::Info { file, plies, format } => {
                info(&open(file)?, plies.unwrap_or(usize::MAX), &format)?
            }
        }
        Ok(true)
    }
}

fn count(book: &Book) -> usize {
    (0..book.size().cells()).map(|ply| book.count(ply)).sum()
}

fn verify(book: &Book, plan: &Verify, format: &FormatArgs) -> Result<bool> {
    let (size, scores, mut text) = (book.size(), count(book), String::new());
    if scores > 0 || book.proof().is_none() {
        text += &format!("claim: {scores} exact scores on {size}\n");
    }
    if let Some(proof) = book.proof() {
        let goal = if proof.goal == Goal::Exact { "score" } else { "result" };
        let (root, bounds) = (proof.root.fen(), book.proven().count());
        text += &format!("claim: the {goal} of {root} on {size}, by {bounds} bounds\n");
    }
    if !format.is_json() {
        format.print(&std::mem::take(&mut text), json!({}))?;
    }
    let book::Findings { derived, solved, bounds, left_out, resumed, faults, root, .. } =
        book.verify(plan, &mut reporter("positions"))?;
    let faults: Vec<String> =
        faults.iter().map(|(position, claim)| format!("{} has {claim}", position.fen())).collect();
    text.extend(faults.iter().map(|fault| format!("does not hold: {fault}\n")));
    text += &format!(
        "{derived} scores follow from their children, {solved} solved again, {bounds} bounds searched again, {} wrong\n",
        faults.len()
    );
    if resumed > 0 {
        text += &format!("resumed: {resumed} entries had passed in an earlier run\n");
    }
    if left_out > 0 {
        text += &format!("not checked: {left_out} more, which --sample or --shard left out\n");
    }
    let proof = book.proof().zip(root).filter(|_| faults.is_empty());
    let (words, proven) =
        proof.map(|(proof, root)| verdict(&proof.root, root, proof.goal, left_out == 0)).unzip();
    text.extend(words);
    let holds = faults.is_empty() && proof.is_none_or(|(proof, root)| root.meets(proof.goal));
    let json = json!({
        "board": size.to_string(), "holds": holds, "derived": derived, "solved": solved, "bounds": bounds,
        "left_out": left_out, "resumed": resumed, "faults": faults, "proof": proven,
    });
    Ok(format.print(&text, json).map(|()| holds)?)
}

fn info(book: &Book, plies: usize, format: &FormatArgs) -> Result<()> {
    let mut facts = vec![
        ("version", json!(book.version())),
        ("board", json!(book.size().to_string())),
        ("bytes", json!(book.bytes().len())),
    ];
    if let Some(proof) = book.proof() {
        let form = match proof.filled {
            0 => "whole",
            filled if filled < book.size().cells() => "partly stripped",
            _ => "stripped",
        };
        facts.extend([
            ("proof of", json!(proof.root.fen())),
            ("form", json!(form)),
            ("bounds", json!(book.proven().count())),
        ]);
        facts.extend([("nodes", json!(proof.nodes)), ("core-seconds", json!(proof.seconds))]);
    }
    let has_scores = book.proof().is_none() || count(book) > 0;
    if has_scores {
        facts.extend([("depth", json!(book.depth())), ("threshold", json!(book.threshold()))]);
    }
    let mut text: String = facts
        .iter()
        .map(|(name, value)| format!("{name} {}\n", value.to_string().trim_matches('"')))
        .collect();
    if has_scores {
        text += "\nResults are red's, and count both mirror images and finished games.\n";
        text += "ply   entries      wins     draws    losses   missing\n";
        let census = book.census(plies)?;
        for (ply, Census { entries, results, .. }) in census.iter().enumerate() {
            let results = results.iter().flatten().map(|count| format!("{count:10}"));
            text += &format!("{ply:3}{entries:10}{}\n", results.collect::<String>());
        }
        let row = |ply: &Census| json!({ "entries": ply.entries, "results": ply.results });
        facts.push(("plies", census.iter().map(row).collect()));
    }
    let fields = facts.into_iter().map(|(name, value)| (name.replace([' ', '-'], "_"), value));
    Ok(format.print(&text, fields.collect())?)
}
