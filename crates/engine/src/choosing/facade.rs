//! The engine as its users see it.

use std::io;

use quatre_board::Position;
use quatre_solver::{Budget, Score, Stop};

use super::chooser::Chooser;
use super::limits::Limits;
use super::report::Report;
use super::settings::Settings;
use crate::scoring::Solver;

/// Solves and searches positions of any size. It keeps what it learns from one to the next.
pub struct Engine {
    solver: Solver,
    settings: Settings,
    /// The source of variety, and of the low levels' slips.
    rng: fastrand::Rng,
}

impl Engine {
    /// An engine with a 64 MB table, one thread, and the built-in book.
    ///
    /// # Panics
    ///
    /// If the system refuses the table's memory. [`with_table`](Self::with_table) does not.
    pub fn new() -> Engine {
        Solver::new().into()
    }

    /// The same with a table of `megabytes`, at least one.
    pub fn with_table(megabytes: usize) -> io::Result<Engine> {
        Solver::with_table(megabytes).map(Engine::from)
    }

    /// Restarts the random choices: among ties, and the slips of the lowest levels.
    pub fn set_seed(&mut self, seed: u64) {
        self.rng.seed(seed);
    }

    /// Its level, its evaluation and the like, to read or to change.
    pub fn settings(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// Its solver.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// Its solver, to change the table or the book.
    pub fn solver_mut(&mut self) -> &mut Solver {
        &mut self.solver
    }

    /// The exact score. A finished game has none.
    pub fn solve(&mut self, position: &Position) -> Option<Score> {
        let score = || self.solver.on(position.size()).score(position, &self.budget()).ok();
        position.outcome().is_none().then(score)?
    }

    /// The best move within `limits`, unless there is no move to make.
    pub fn search(&mut self, position: &Position, limits: &Limits) -> Option<Report> {
        self.search_with(position, limits, &Stop::new(), &mut |_| ())
    }

    /// As [`search`](Self::search), but it also ends at `stop`, and tells `progress` of each
    /// report. The last of those is the one returned.
    pub fn search_with(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        Chooser { solver: &self.solver, settings: &self.settings, rng: &mut self.rng }
            .search(position, limits, stop, progress)
    }

    /// No limit, and the engine's threads.
    #[doc(hidden)]
    pub fn budget(&self) -> Budget {
        Budget::new().with_threads(self.settings.threads)
    }
}

impl From<Solver> for Engine {
    fn from(solver: Solver) -> Engine {
        Engine { solver, settings: Settings::default(), rng: fastrand::Rng::with_seed(0) }
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}
