//! An unfinished proof: a solver that collects proven bounds, and the file that they are saved to.

use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use quatre_board::Position;
use quatre_platform::{Instant, StoredFile, watched};
use quatre_solver::{Bounds, Budget, ExactSolver, Goal, Recorder, Score};

use crate::book::builder::entries::Entries;
use crate::book::error::BookError;
use crate::book::format::ProofInfo;
use crate::book::kinds::{BOOK, claim};
use crate::book::stored::Book;
use crate::playing::advised_solver;

/// The time between two saves is this many times as long as the last save took.
const SAVE_RATIO: u32 = 50;
/// The longest time between two saves of a proof.
const LONGEST_INTERVAL: Duration = Duration::from_secs(60);

/// An [`ExactSolver`] that records its expensive bounds until a [`Checkpoint`] saves them.
pub struct RecordingSolver {
    solver: ExactSolver,
    recorder: Arc<Recorder>,
}

/// The file of an unfinished proof, which is saved at intervals so that a killed run can resume.
pub struct Checkpoint {
    file: StoredFile,
    entries: Entries,
    saved: Instant,
    interval: Duration,
    /// The proof's description and cost before this run, and the time at which this run began.
    before: (ProofInfo, Instant),
}

/// Creates a solver for a long solve, with the proven bounds of `books` already in its table.
pub fn solver_with_bounds<'a>(
    root: &Position,
    megabytes: usize,
    books: impl IntoIterator<Item = &'a Book>,
) -> Result<ExactSolver, BookError> {
    let solver = advised_solver(root.size(), megabytes)?;
    for book in books {
        BookError::unless_same(book.size(), root.size())?;
        let _ = solver.warm(&Budget::new());
        book.proven().try_for_each(|(position, bounds)| solver.assume(&position, bounds))?;
    }
    Ok(solver)
}

/// Opens or creates the proof at `path`. The solver starts with that proof's bounds, and with those of `other`.
pub fn open(
    path: &Path,
    (root, goal): (Position, Goal),
    threshold: u64,
    megabytes: usize,
    other: Option<&Book>,
) -> Result<(RecordingSolver, Checkpoint), BookError> {
    let (file, mut entries) = (claim(path, BOOK)?, Entries::new(root.size()));
    let old = file.has_content().then(|| Book::open_for(path, root.size())).transpose()?;
    old.iter().try_for_each(|book| entries.absorb(book))?;
    let fresh = ProofInfo { root, goal, filled: 0, nodes: 0, seconds: 0 };
    BookError::at(path, || entries.join(fresh))?;
    let info = entries.proof.unwrap_or(fresh);
    let mut solver = solver_with_bounds(&root, megabytes, old.iter().chain(other))?;
    let recorder = Arc::new(Recorder::new(threshold));
    solver.set_recorder(Arc::clone(&recorder));
    let now = Instant::now();
    Ok((
        RecordingSolver { solver, recorder },
        Checkpoint { file, entries, saved: now, interval: Duration::ZERO, before: (info, now) },
    ))
}

impl Deref for RecordingSolver {
    type Target = ExactSolver;

    fn deref(&self) -> &ExactSolver {
        &self.solver
    }
}

impl RecordingSolver {
    /// Searches whether `position` scores at least `beta`, and records the answer even if it was cheap.
    pub fn test_and_record(
        &self,
        position: &Position,
        beta: Score,
        budget: &Budget,
    ) -> Option<Bounds> {
        let bounds = self.solver.test(position, beta, budget).ok()?;
        let value = bounds.answer(beta.value())?;
        self.recorder.keep_settled(position, Bounds::of_answer(beta.value(), value));
        Some(bounds)
    }

    /// Records as much of the root's `bounds` as `goal` asks for, even if no search found them.
    ///
    /// A static rule may decide a position and not its mirror image, or another proof may have supplied the answer. No search
    /// records anything then, so without this call the file would lack the result that was reported.
    pub fn record_root(&self, root: &Position, bounds: Bounds, goal: Goal) {
        let needed = match (goal, bounds.sign()) {
            _ if !bounds.meets(goal) => return,
            (Goal::Result, Some(1)) => Bounds::of_answer(1, 1),
            (Goal::Result, Some(-1)) => Bounds::of_answer(0, -1),
            _ => bounds,
        };
        self.recorder.keep_settled(root, needed);
    }
}

impl Checkpoint {
    /// Runs `work`, and saves the proof before it, at intervals, and after it. `tick` is called every second.
    pub fn during<R: Send>(
        &mut self,
        solver: &RecordingSolver,
        budget: &Budget,
        work: impl FnOnce() -> R + Send,
        mut tick: impl FnMut(),
    ) -> Result<R, BookError> {
        // Saving first shows at once if the file cannot be written.
        self.save(solver, budget)?;
        let result = watched(work, || {
            if self.saved.elapsed() >= self.interval
                && solver.check().is_ok()
                && let Err(error) = self.save(solver, budget)
            {
                log::warn!("no checkpoint was written: {error}");
            }
            tick();
        });
        // Bounds that were derived from a false one may be false too, so after a contradiction nothing is saved.
        solver.check()?;
        self.save(solver, budget).map(|()| result)
    }

    fn save(&mut self, solver: &RecordingSolver, budget: &Budget) -> Result<(), BookError> {
        let (start, (before, began)) = (Instant::now(), self.before);
        for (position, bounds) in solver.recorder.take() {
            self.entries.prove(&position, bounds)?;
        }
        let seconds =
            (began.elapsed().as_secs_f64() * (budget.helpers() + 1) as f64).round() as u32;
        self.entries.proof = Some(ProofInfo {
            nodes: before.nodes.saturating_add(budget.nodes()),
            seconds: before.seconds.saturating_add(seconds),
            ..before
        });
        let result = self.entries.save(&self.file);
        (self.saved, self.interval) =
            (Instant::now(), (start.elapsed() * SAVE_RATIO).min(LONGEST_INTERVAL));
        result
    }
}
