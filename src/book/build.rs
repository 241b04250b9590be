//! Building a book: solve its last ply, and derive the others by Min-Max.

use std::fs;
use std::path::{Path, PathBuf};

use super::entries::Entries;
use super::error::BookError;
use super::format::Header;
use super::journal::{self, Journal, Record};
use super::levels::{levels, locality};
use super::pool::{Progress, spread};
use super::stored::Book;
use crate::board::{Position, Size};
use crate::solver::Solver;

/// One of several equal parts of a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which part, from 0.
    pub index: usize,
    /// How many parts.
    pub count: usize,
}

impl Shard {
    /// Each shard takes this many runs of neighbours, which evens out their cost.
    const RUNS: usize = 16;

    /// Whether task `task` of `total` is this shard's.
    pub(super) fn has(self, task: usize, total: usize) -> bool {
        task * Self::RUNS * self.count / total % self.count == self.index
    }
}

/// Where and with what a book is built.
#[derive(Clone, Debug)]
pub struct Job {
    /// The book's file. What it already holds is kept.
    pub path: PathBuf,
    /// Its board.
    pub size: Size,
    /// The part to do.
    pub shard: Shard,
    /// How many positions are solved at once.
    pub threads: usize,
    /// The size of their shared table.
    pub megabytes: usize,
}

impl Job {
    /// The entries of the book so far, and its journal.
    pub(super) fn resume(&self) -> Result<(Entries, Journal), BookError> {
        let (journal, mut entries) =
            (Journal::open(&self.path, self.size)?, Entries::new(self.size));
        if self.path.exists() {
            entries.absorb(&Book::open_for(&self.path, self.size)?)?;
        }
        Ok((entries, journal))
    }
}

/// Makes the book answer every position of up to `depth` plies.
pub fn build(job: &Job, depth: usize, progress: Progress<'_>) -> Result<(), BookError> {
    let mut levels = levels(job.size, depth)?;
    let (mut entries, journal) = job.resume()?;
    // The journal may come from a deeper build, which this one does not finish.
    let covered = depth.max(entries.header.depth);
    journal.append(Record::Goal(Header { size: job.size, depth, threshold: 0 }))?;
    journal.replay(&mut entries)?;

    let position = |key: u128| Position::from_key(job.size, key);
    let mut leaves = levels.pop().unwrap_or_default();
    leaves.sort_by_cached_key(|&key| locality(&position(key)));
    let own = leaves.iter().enumerate().filter(|&(task, _)| job.shard.has(task, leaves.len()));
    let tasks: Vec<u128> =
        own.map(|(_, &key)| key).filter(|&key| entries.score(&position(key)).is_none()).collect();

    let solver = Solver::new(job.size, job.megabytes)?;
    let solve = |(): &mut (), &key: &u128| {
        journal.append(Record::Entry(position(key), solver.exact(&position(key)).0))
    };
    spread(&tasks, job.threads, progress, || Ok(()), solve)?;

    journal.replay(&mut entries)?;
    entries.header.depth = covered;
    entries.back_up(&levels)?;
    entries.save(&job.path)?;
    journal.remove()
}

/// Joins books, and the journals of unfinished builds, into the book at `out`.
pub fn merge(parts: &[PathBuf], out: &Path) -> Result<(), BookError> {
    let _lock = journal::lock_if_present(out)?;
    let mut joined: Option<Entries> = None;
    // A book that is already there is one more part, so that nothing is lost.
    for path in parts.iter().map(PathBuf::as_path).chain(out.exists().then_some(out)) {
        if path.extension().is_some_and(|extension| extension == "journal") {
            BookError::at(path, || {
                let bytes = fs::read(path)?;
                let size = journal::board(&bytes)?;
                journal::replay(&bytes, joined.get_or_insert_with(|| Entries::new(size)))
            })?;
        } else {
            let book = Book::open(path)?;
            let entries = joined.get_or_insert_with(|| Entries::new(book.size()));
            BookError::at(path, || entries.absorb(&book))?;
        }
    }
    let mut entries = joined.ok_or(BookError::NotABook)?;
    if let Some(parents) = entries.header.depth.checked_sub(1) {
        entries.back_up(&levels(entries.header.size, parents)?)?;
    }
    entries.save(out)
}
