//! Solving a position into a file.

use std::path::PathBuf;

use quatre_board::{Player, Position};
use quatre_solver::{Bounds, Budget, Goal, Plan, Progress};

use super::checkpoint::{self, Checkpoint, RecordingSolver};
use super::history_file::HistoryFile;
use super::jobs::Jobs;
use super::split;
use crate::book::builder::Shard;
use crate::book::error::BookError;
use crate::book::stored::Book;

/// The nodes that are searched before a proof is divided into jobs for workers, enough to finish one that is nearly done.
const NODES_BEFORE_JOBS: u64 = 200_000;
/// The playouts in which the playing search guesses the winner, before a proof is divided into jobs for workers.
const VISITS_BEFORE_JOBS: u32 = 1 << 16;

/// A long solve that saves its expensive bounds to a file as it goes. If it is killed, running it again resumes it.
///
/// ```
/// use quatre::book::Prove;
/// use quatre::{Budget, Position, Size};
///
/// let folder = tempfile::tempdir()?;
/// let prove = Prove::new(folder.path().join("6x4.book"), Position::new(Size::new(6, 4, 4)?));
/// assert_eq!(prove.run(Budget::new(), &mut |_nodes, _progress| ())?.0.sign(), Some(-1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Prove {
    /// The proof's file. Bounds that the file already holds are kept.
    pub path: PathBuf,
    /// The position to solve.
    pub position: Position,
    /// Whether to prove the exact score, or only the result.
    pub goal: Goal,
    /// A bound is stored if it took at least this many nodes to prove.
    pub threshold: u64,
    /// The size of the transposition table, in megabytes.
    pub megabytes: usize,
    /// Another proof, whose bounds the search uses but does not copy to the file.
    pub known: Option<Book>,
    /// The player whose win is tried first, in place of the solver's guess. It changes only the cost.
    pub expected: Option<Player>,
}

impl Prove {
    /// The default number of nodes that a bound must cost to be stored.
    pub const DEFAULT_THRESHOLD: u64 = 2000;

    /// Creates the settings for proving the result of `position`, with a table of 64 MB.
    pub fn new(path: impl Into<PathBuf>, position: Position) -> Prove {
        Prove {
            path: path.into(),
            position,
            goal: Goal::Result,
            threshold: Self::DEFAULT_THRESHOLD,
            megabytes: 64,
            known: None,
            expected: None,
        }
    }

    /// Solves until the goal is met or `budget` ends. Returns the bounds on the score, and the nodes of this run. `progress`
    /// receives the nodes and the state of the search every second.
    pub fn run(
        &self,
        budget: Budget,
        progress: &mut dyn FnMut(u64, Progress),
    ) -> Result<(Bounds, u64), BookError> {
        let (solver, mut checkpoint) = self.open(self.position, self.goal)?;
        let budget = budget.with_tracker();
        let mut history = HistoryFile::open(&self.path, solver.learning())?;
        let tick = || {
            history.iter_mut().for_each(HistoryFile::tick);
            let bounds = solver.known(&self.position);
            budget.tracker().inspect(|tracker| {
                progress(budget.nodes(), tracker.progress(&self.position, bounds))
            });
        };
        let bounds = checkpoint.during(&solver, &budget, || self.narrow(&solver, &budget), tick)?;
        if let Some(history) = history {
            history.close(bounds.meets(self.goal));
        }
        Ok((bounds, budget.nodes()))
    }

    /// Returns the bounds so far, and about `count` open subproblems for workers. There are none once the goal is met.
    pub fn jobs(&self, count: usize, budget: &Budget) -> Result<(Bounds, Jobs), BookError> {
        let (solver, mut checkpoint) = self.open(self.position, self.goal)?;
        let work = || {
            let mut bounds = self.narrow(&solver, &budget.part(NODES_BEFORE_JOBS, None));
            let plan = self.plan(&solver, VISITS_BEFORE_JOBS, budget);
            while !bounds.meets(self.goal)
                && budget.grant().is_ok()
                && let Some(beta) = plan.next_question(bounds)
            {
                let question = (self.position, beta);
                match split::open_jobs(&solver, question, !plan.looks_lost, count, budget) {
                    jobs if jobs.is_empty() => {
                        bounds = solver
                            .test_and_record(&self.position, beta, budget)
                            .map_or(bounds, |new| solver.both(bounds, new))
                    }
                    jobs => return (bounds, jobs),
                }
            }
            solver.record_root(&self.position, bounds, self.goal);
            (bounds, Vec::new())
        };
        let (bounds, questions) = checkpoint.during(&solver, budget, work, || ())?;
        Ok((bounds, Jobs { root: self.position, goal: self.goal, questions }))
    }

    /// Solves the `jobs` of `shard` into the file. Returns whether all were done within `budget`.
    pub fn work(&self, jobs: &Jobs, shard: Shard, budget: &Budget) -> Result<bool, BookError> {
        let (solver, mut checkpoint) = self.open(jobs.root, jobs.goal)?;
        // Neighbouring jobs share much of their searches, so a shard takes consecutive ones.
        let own = jobs
            .questions
            .iter()
            .enumerate()
            .filter(|&(job, _)| shard.has_in_one_run(job, jobs.len()));
        let work = || {
            own.into_iter().all(|(_, (position, beta))| {
                solver.test_and_record(position, *beta, budget).is_some()
            })
        };
        checkpoint.during(&solver, budget, work, || ())
    }

    fn open(&self, root: Position, goal: Goal) -> Result<(RecordingSolver, Checkpoint), BookError> {
        checkpoint::open(
            &self.path,
            // A file has no colours.
            (root.with_first(Player::Red), goal),
            self.threshold,
            self.megabytes,
            self.known.as_ref(),
        )
    }

    /// Plans the questions. If the caller expects no winner, the solver guesses one, with `visits` playouts of advice.
    fn plan(&self, solver: &RecordingSolver, visits: u32, budget: &Budget) -> Plan {
        let mut plan = solver.plan(&self.position, self.goal);
        if let Some(winner) = self.expected {
            return plan.expecting(winner != self.position.mover());
        }
        plan.looks_lost = solver.outlook(&self.position, plan.looks_lost, visits, budget).0;
        plan
    }

    fn narrow(&self, solver: &RecordingSolver, budget: &Budget) -> Bounds {
        let mut bounds = solver.known(&self.position);
        if !bounds.meets(self.goal) {
            bounds = solver.follow(&self.position, bounds, self.plan(solver, 0, budget), budget);
        }
        solver.record_root(&self.position, bounds, self.goal);
        bounds
    }
}
