//! Building a book: solve its last ply, and derive the others by Min-Max.

use std::path::PathBuf;

use quatre_board::{Position, Size};
use quatre_platform::{Pool, Shard, StoredFile};
use quatre_solver::ExactSolver;

use super::entries::Entries;
use super::journal::{Journal, Record};
use crate::book::error::BookError;
use crate::book::format::Header;
use crate::book::kinds::{BOOK, claim};
use crate::book::plies::{keys_by_ply, locality};
use crate::book::stored::Book;

/// The settings for building an opening book. If a build is killed, running it again resumes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Build {
    /// The book's file. Scores that the file already holds are kept.
    pub path: PathBuf,
    /// The board size that the book is for.
    pub size: Size,
    /// The share of the work that this run does, when several runs divide a build.
    pub shard: Shard,
    /// How many positions are solved at once.
    pub threads: usize,
    /// The size of the transposition table that the threads share, in megabytes.
    pub megabytes: usize,
}

impl Build {
    /// Creates the settings for a whole build on one thread, with a table of 64 MB.
    pub fn new(path: impl Into<PathBuf>, size: Size) -> Build {
        Build { path: path.into(), size, shard: Shard::WHOLE, threads: 1, megabytes: 64 }
    }

    /// Adds the score of every position of up to `depth` plies to the book. `progress` receives the number of positions that are
    /// solved, and the total.
    pub fn cover(
        &self,
        depth: usize,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<(), BookError> {
        let (mut plies, solver) =
            (keys_by_ply(self.size, depth)?, ExactSolver::new(self.size, self.megabytes)?);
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
            journal.append(Record::Entry(position(key), solver.solve(&position(key))?.0))
        };
        self.spread(&tasks, || (), solve, progress)?;

        journal.replay(&mut entries)?;
        entries.header.depth = covered;
        entries.back_up(&plies)?;
        entries.save(&file)?;
        journal.remove()
    }

    /// Locks and loads the book's file, and opens the journal that logs the build's progress. A refused build creates no journal.
    pub(super) fn resume(&self) -> Result<(StoredFile, Entries, Journal), BookError> {
        let (file, mut entries) = (claim(&self.path, BOOK)?, Entries::new(self.size));
        if file.has_content() {
            entries.absorb(&Book::open_for(&self.path, self.size)?)?;
        }
        Ok((file, entries, Journal::open(&self.path, self.size)?))
    }

    /// Runs `work` on each of `tasks`, on the build's threads. The first error ends the run.
    pub(super) fn spread<T: Sync, S>(
        &self,
        tasks: &[T],
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &T) -> Result<(), BookError> + Sync,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<(), BookError> {
        let mut done = 0;
        Pool::new(self.threads).unordered().run(tasks.iter(), state, work, |result| {
            let is_new = result.transpose()?.is_some();
            done += usize::from(is_new);
            if is_new || done < tasks.len() {
                progress(done, tasks.len());
            }
            Ok(())
        })
    }
}
