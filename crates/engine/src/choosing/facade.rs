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
    /// The random numbers for breaking ties, and for the random moves of the lowest levels.
    rng: fastrand::Rng,
}

impl Engine {
    /// Creates an engine with a 64 MB transposition table, one thread, and the built-in books.
    ///
    /// # Panics
    ///
    /// Panics if the system refuses the table's memory. [`with_table`](Self::with_table) returns an error instead.
    pub fn new() -> Engine {
        Solver::new().into()
    }

    /// Creates an engine with a transposition table of `megabytes`, or of 1 MB if that is 0.
    pub fn with_table(megabytes: usize) -> io::Result<Engine> {
        Solver::with_table(megabytes).map(Engine::from)
    }

    /// Seeds the engine's random choices: among equal moves, and the random moves of the lowest levels.
    pub fn set_seed(&mut self, seed: u64) {
        self.rng.seed(seed);
    }

    /// Returns the engine's settings, such as its level and threads, to read or to change.
    pub fn settings(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// Returns the engine's exact solver.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// Returns the engine's exact solver, for changing its transposition table or its book.
    pub fn solver_mut(&mut self) -> &mut Solver {
        &mut self.solver
    }

    /// Returns the exact score of `position`. It is `None` if the game is over, or if the book is [false](Solver::check).
    pub fn solve(&mut self, position: &Position) -> Option<Score> {
        let score = || self.solver.on(position.size()).score(position, &self.budget()).ok();
        position.outcome().is_none().then(score)?
    }

    /// Searches for the best move within `limits`. Returns `None` if there is no move to make.
    pub fn search(&mut self, position: &Position, limits: &Limits) -> Option<Report> {
        self.search_with(position, limits, &Stop::new(), &mut |_| ())
    }

    /// Searches like [`search`](Self::search), but also ends when `stop` is raised, and passes each report to `progress`. The
    /// last report is also the one returned.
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

    /// Returns a budget with the engine's threads and no limit.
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
