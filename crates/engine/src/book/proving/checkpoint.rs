//! A proof in the making: its file, its entries, and a solver that knows them and adds to them.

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
use crate::playing::long_solver;

/// The file is written at the first tick after this many times as long has passed as writing it took.
const SAVE_RATIO: u32 = 50;
/// That is at least so often.
const LONGEST_INTERVAL: Duration = Duration::from_secs(60);

/// A solver whose costly bounds are kept.
pub struct RecordingSolver {
    pub solver: ExactSolver,
    recorder: Arc<Recorder>,
}

/// The file that they are kept in.
pub struct Checkpoint {
    file: StoredFile,
    entries: Entries,
    saved: Instant,
    interval: Duration,
    /// The cost before this run, and when it began.
    before: (ProofInfo, Instant),
}

/// A solver whose table holds the bounds of `books`.
pub fn knowing<'a>(
    root: &Position,
    megabytes: usize,
    books: impl IntoIterator<Item = &'a Book>,
) -> Result<ExactSolver, BookError> {
    let solver = long_solver(root.size(), megabytes)?;
    for book in books {
        BookError::unless_same(book.size(), root.size())?;
        let _ = solver.warm(&Budget::new());
        book.proven().try_for_each(|(position, bounds)| solver.assume(&position, bounds))?;
    }
    Ok(solver)
}

/// Opens or starts the proof at `path`. The solver also knows the bounds of `other`.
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
    let (mut solver, recorder) =
        (knowing(&root, megabytes, old.iter().chain(other))?, Arc::new(Recorder::new(threshold)));
    solver.set_recorder(Arc::clone(&recorder));
    let now = Instant::now();
    Ok((
        RecordingSolver { solver, recorder },
        Checkpoint { file, entries, saved: now, interval: Duration::ZERO, before: (info, now) },
    ))
}

impl RecordingSolver {
    /// Asks whether `position` reaches `beta`, and keeps the answer whatever it cost.
    pub fn settle(&self, position: &Position, beta: Score, budget: &Budget) -> Option<Bounds> {
        let bounds = self.solver.test(position, beta, budget).ok()?;
        if let Some(((settled, flip), value)) =
            quatre_solver::settled(position).zip(bounds.answer(beta.value()))
        {
            self.recorder.keep(settled, Bounds::of_answer(beta.value(), value).flipped(flip));
        }
        Some(bounds)
    }

    /// Stores as much of the root's `bounds` as `goal` asks for, however they came to be known.
    ///
    /// A static rule may settle a position and not its mirror image, and another proof may have supplied the answer. In both cases no
    /// search stores anything, and the file would not hold the result that was reported.
    pub fn keep_root(&self, root: &Position, bounds: Bounds, goal: Goal) {
        let needed = match (goal, bounds.sign()) {
            _ if !bounds.meets(goal) => return,
            (Goal::Result, Some(1)) => Bounds::of_answer(1, 1),
            (Goal::Result, Some(-1)) => Bounds::of_answer(0, -1),
            _ => bounds,
        };
        if let Some((settled, flip)) = quatre_solver::settled(root) {
            self.recorder.keep(settled, needed.flipped(flip));
        }
    }
}

impl Checkpoint {
    /// Runs `work`, and saves meanwhile and at its end. `tick` is called every second.
    pub fn during<R: Send>(
        &mut self,
        recording: &RecordingSolver,
        budget: &Budget,
        work: impl FnOnce() -> R + Send,
        mut tick: impl FnMut(),
    ) -> Result<R, BookError> {
        // A file that cannot be written is found out before the work, not after it.
        self.save(recording, budget)?;
        let result = watched(work, || {
            if self.saved.elapsed() >= self.interval
                && recording.solver.check().is_ok()
                && let Err(error) = self.save(recording, budget)
            {
                log::warn!("no checkpoint was written: {error}");
            }
            tick();
        });
        // What was found beside a false bound may be false too, so it is not saved.
        recording.solver.check()?;
        self.save(recording, budget).map(|()| result)
    }

    fn save(&mut self, recording: &RecordingSolver, budget: &Budget) -> Result<(), BookError> {
        let (start, (before, began)) = (Instant::now(), self.before);
        recording
            .recorder
            .take()
            .into_iter()
            .try_for_each(|(position, bounds)| self.entries.prove(&position, bounds))?;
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
