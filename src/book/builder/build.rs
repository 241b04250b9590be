//! Building a book: solve its last ply, and derive the others by Min-Max.

use std::path::PathBuf;
use std::str::FromStr;

use quatre_board::{Position, Size};
use quatre_platform::{Pool, StoredFile};
use quatre_solver::Prover;

use super::entries::Entries;
use super::journal::{Journal, Record};
use crate::book::error::BookError;
use crate::book::format::Header;
use crate::book::kinds::{BOOK, claim};
use crate::book::plies::{keys_by_ply, locality};
use crate::book::stored::Book;

/// One of several equal parts of some work. It parses from `I/N`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// The only part.
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };
    /// Each shard takes this many runs of neighbours, which evens out their cost.
    const RUNS: u64 = 16;

    /// Whether `task` is this shard's, when the tasks are dealt out in turn.
    pub fn has(self, task: u64) -> bool {
        task % self.count == self.index
    }

    /// How many of `total` tasks are this shard's, when they are dealt out in turn.
    pub fn share(self, total: usize) -> usize {
        (total as u64).saturating_sub(self.index).div_ceil(self.count) as usize
    }

    /// Whether task `task` of `total` is this shard's, when each takes one run of neighbours.
    pub(in crate::book) fn has_in_one_run(self, task: usize, total: usize) -> bool {
        self.has(task as u64 * self.count / total as u64)
    }

    /// Whether task `task` of `total` is this shard's, when neighbours stay together.
    fn has_in_runs(self, task: usize, total: usize) -> bool {
        self.has(task as u64 * Self::RUNS * self.count / total as u64)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        match text
            .split_once('/')
            .and_then(|(i, n)| i.parse::<u16>().ok().zip(n.parse::<u16>().ok()))
        {
            Some((part @ 1.., count)) if part <= count => {
                Ok(Shard { index: u64::from(part) - 1, count: count.into() })
            }
            _ => Err("expected I/N, with I from 1 to N and N at most 65535".to_owned()),
        }
    }
}

/// Where and with what a book is built. After a kill, the same call resumes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Build {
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

impl Build {
    /// A whole build, on one thread with 64 MB.
    pub fn new(path: impl Into<PathBuf>, size: Size) -> Build {
        Build { path: path.into(), size, shard: Shard::WHOLE, threads: 1, megabytes: 64 }
    }

    /// Makes the book answer every position of up to `depth` plies. `progress` is told how many
    /// positions are done, and how many there are.
    pub fn cover(
        &self,
        depth: usize,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<(), BookError> {
        let (mut plies, solver) =
            (keys_by_ply(self.size, depth)?, Prover::new(self.size, self.megabytes)?);
        let (file, mut entries, journal) = self.resume()?;
        // The journal may come from a deeper build, which this one does not finish.
        let covered = depth.max(entries.header.depth);
        journal.replay(&mut entries)?;
        journal.append(Record::Goal(Header { size: self.size, depth, threshold: 0 }))?;

        let position = |key: u128| Position::from_key(self.size, key);
        let mut leaves = plies.pop().unwrap_or_default();
        leaves.sort_by_cached_key(|&key| locality(&position(key)));
        let own = leaves
            .iter()
            .enumerate()
            .filter(|&(task, _)| self.shard.has_in_runs(task, leaves.len()));
        let tasks: Vec<u128> = own
            .map(|(_, &key)| key)
            .filter(|&key| entries.score(&position(key)).is_none())
            .collect();
        let solve = |(): &mut (), &key: &u128| {
            journal.append(Record::Entry(position(key), solver.exact(&position(key)).0))
        };
        self.spread(&tasks, || (), solve, progress)?;

        journal.replay(&mut entries)?;
        entries.header.depth = covered;
        entries.back_up(&plies)?;
        entries.save(&file)?;
        journal.remove()
    }

    /// The book, its entries so far, and its journal. That comes last, so that a refused build
    /// leaves none.
    pub(super) fn resume(&self) -> Result<(StoredFile, Entries, Journal), BookError> {
        let (file, mut entries) = (claim(&self.path, BOOK)?, Entries::new(self.size));
        if file.has_content() {
            entries.absorb(&Book::open_for(&self.path, self.size)?)?;
        }
        Ok((file, entries, Journal::open(&self.path, self.size)?))
    }

    /// Does each of `tasks` on the build's threads. The first error ends all.
    pub(super) fn spread<T: Sync, S>(
        &self,
        tasks: &[T],
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &T) -> Result<(), BookError> + Sync,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<(), BookError> {
        let mut done = 0;
        Pool::new(self.threads).unordered().run(tasks.iter(), state, work, |result| {
            if result.transpose()?.is_some() {
                done += 1;
                progress(done, tasks.len());
            }
            Ok(())
        })
    }
}
