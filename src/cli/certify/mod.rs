//! `quatre certify`: writes a proof as a certificate, which the separate program `quatre-check` can check.

mod checking;

use std::io::{self, BufRead, ErrorKind, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::HumanBytes;
use quatre::Solver;
use quatre::book::{Book, BookError, Certify, Shard};

use super::common::between;
use super::inputs::open_text;
use super::progress::Work;

/// The most bytes that are read from one file of `--given`.
const MOST_GIVEN: u64 = 1 << 26;

/// Write the certificate of a finished proof, for quatre-check
///
/// A certificate proves who wins, but not how soon. quatre-check is a small separate program that does not trust the solver.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre certify 8x6.proof | quatre-check
  quatre certify 8x6.proof --check 8x6.claims
  quatre certify 8x6.proof --shard 3/16 --given part3.txt | quatre-check >> part3.txt
  quatre certify 8x6.proof --given part*.txt | quatre-check --given part*.txt")]
pub struct Args {
    /// The file that `quatre prove` wrote
    proof: PathBuf,
    /// Prove only part I of N of the claims that the result rests on, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Leave out the claims that quatre-check has printed to these files
    #[arg(long, value_name = "FILE", num_args = 1..)]
    given: Vec<PathBuf>,
    /// Run quatre-check on all threads, and collect the claims that it confirms in this file; run it again to resume
    #[arg(long, value_name = "FILE", conflicts_with_all = ["shard", "given"])]
    check: Option<PathBuf>,
    /// The checker that --check runs
    #[arg(long, value_name = "PROGRAM", default_value = "quatre-check", requires = "check")]
    checker: PathBuf,
    /// How many certificates --check writes at once [default: one for each core]
    #[arg(long, value_name = "N", requires = "check", value_parser = between(1, 256))]
    threads: Option<usize>,
    /// The size of each of the two hash tables; quatre-check takes up to twice as much [default: by the proof's cost, up to 3072]
    #[arg(long, value_name = "MB", value_parser = between(1, Solver::MAX_MEGABYTES))]
    hash: Option<usize>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (proof, mut certify) = (Book::open(&self.proof)?, Certify::default());
        (certify.shard, certify.megabytes) = (self.shard, self.hash);
        if let Some(claims) = &self.check {
            let threads = self
                .threads
                .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
            return checking::run(&proof, &certify, &self.checker, claims, threads)
                .with_context(|| self.proof.display().to_string());
        }
        ensure!(
            !io::stdout().is_terminal(),
            "a certificate is not text: pipe it to quatre-check, or to a file"
        );
        for path in &self.given {
            match claims(path) {
                // On a shard's first run, the shell may not yet have made the file that collects its claims.
                Err(error) if error.kind() == ErrorKind::NotFound && self.shard.is_some() => (),
                claims => certify.given.extend(claims.with_context(|| path.display().to_string())?),
            }
        }
        let work = Work::described("certifying");
        let result = certify.run(&proof, &mut io::stdout().lock(), &mut |bytes, done, total| {
            work.bar.set_message(format!("{} written, {done} of {total} done", HumanBytes(bytes)));
        });
        result.map_err(|error| match error {
            BookError::Io(_) => anyhow::anyhow!("the certificate is unfinished: {error}"),
            _ => anyhow::anyhow!("{}: {error}", self.proof.display()),
        })
    }
}

fn claims(path: &Path) -> io::Result<Vec<String>> {
    open_text(path)?.take(MOST_GIVEN).lines().map(|line| Ok(line?.trim().to_owned())).collect()
}
