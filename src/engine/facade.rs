//! The engine as its users see it.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::clock::Deadlines;
use super::contest::Contest;
use super::level::Level;
use super::limits::Limits;
use super::perfect::Perfect;
use super::report::{Report, Reporter};
use crate::board::{Column, Position, Size};
use crate::book::Book;
use crate::minimax::{Deepener, Evaluation};
use crate::search::{Budget, Score, Stop};
use crate::solver::{Oracle, Solver};

/// The size of the table unless one is chosen.
pub const DEFAULT_MEGABYTES: usize = 64;
/// The largest table.
pub const MAX_MEGABYTES: usize = 1 << 20;
/// The most threads.
pub const MAX_THREADS: usize = 256;

/// The choices that cost nothing to change.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The solver's threads.
    pub threads: usize,
    /// The time that is lost on each move outside the search.
    pub overhead: Duration,
    /// How many lines a search finds.
    pub lines: usize,
    /// The strength of a search without a depth.
    pub level: Level,
    /// Whether ties are broken at random.
    pub variety: bool,
    /// Whether to set traps where no move wins.
    pub traps: bool,
    /// The evaluation everywhere, or else the one that suits each search.
    pub evaluation: Option<Evaluation>,
    /// The source of variety, and of the low levels' slips.
    pub rng: fastrand::Rng,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            threads: 1,
            overhead: Duration::from_millis(5),
            lines: 1,
            level: Level::PERFECT,
            variety: false,
            traps: false,
            evaluation: None,
            rng: fastrand::Rng::with_seed(0),
        }
    }
}

/// Solves and searches positions of any size. It keeps what it learns from one to the next.
pub struct Engine {
    solver: Solver,
    settings: Settings,
    book_file: Option<Arc<Book>>,
    own_book: bool,
}

impl Engine {
    /// An engine with a 64 MB table, one thread, and the built-in book.
    ///
    /// # Panics
    ///
    /// If the system refuses the table's memory. [`with_table`](Self::with_table) does not.
    pub fn new() -> Engine {
        Engine::with_table(DEFAULT_MEGABYTES).expect("the system has no memory for the table")
    }

    /// The same with a table of `megabytes`, at least one.
    pub fn with_table(megabytes: usize) -> io::Result<Engine> {
        let solver = Solver::new(Size::STANDARD, megabytes)?;
        let mut engine =
            Engine { solver, settings: Settings::default(), book_file: None, own_book: true };
        engine.choose_book();
        Ok(engine)
    }

    /// Sets how many threads solve a position, from 1 to 256.
    pub fn set_threads(&mut self, threads: usize) {
        self.settings.threads = threads.clamp(1, MAX_THREADS);
    }

    /// Sets whether openings are looked up in the book, or solved.
    pub fn set_own_book(&mut self, own_book: bool) {
        self.own_book = own_book;
        self.choose_book();
    }

    /// The exact score. A finished game has none.
    pub fn solve(&mut self, position: &Position) -> Option<Score> {
        let budget = self.budget(&Stop::new());
        let is_open = position.outcome().is_none();
        is_open.then(|| self.solver_for(position.size()).score(position, &budget).ok())?
    }

    /// The exact score of playing each column, from the left; none where it cannot be played.
    pub fn analyze(&mut self, position: &Position) -> Vec<Option<Score>> {
        let budget = self.budget(&Stop::new());
        self.solver_for(position.size()).column_scores(position, &budget).unwrap_or_default()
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
        let start = Instant::now();
        let mut moves = self.root_moves(position, limits)?;
        let Settings { threads, overhead, lines, traps, evaluation, level, .. } = self.settings;
        let deadlines = Deadlines::new(start, limits, position, overhead);
        let budget = &Budget::new(stop, None, limits.nodes).with_threads(threads);
        let reporter = Reporter { start, budget, progress };
        let (depth, usual) = match (limits.depth, level.handicap()) {
            (Some(depth), _) => (Some(depth), Evaluation::Classic),
            (None, Some(handicap)) => {
                if self.settings.rng.u32(..100) < handicap.slips {
                    moves = self.settings.rng.choice(moves).into_iter().collect();
                }
                (Some(handicap.depth), handicap.evaluation)
            }
            (None, None) => (None, Evaluation::Threats),
        };
        let estimate = Deepener::new(position, evaluation.unwrap_or(usual), &moves, lines, budget);
        Some(match depth {
            Some(depth) => look_ahead(estimate, depth, deadlines.soft, reporter),
            None => {
                let contest = Contest::new(self.solver_for(position.size()), position, &moves);
                Perfect {
                    position: *position,
                    contest,
                    estimate,
                    lines,
                    traps,
                    deadlines,
                    reporter,
                }
                .run()
            }
        })
    }

    /// The moves to choose from, in the order of ties.
    fn root_moves(&mut self, position: &Position, limits: &Limits) -> Option<Vec<Column>> {
        let mut moves: Vec<Column> = position.children().map(|(column, _)| column).collect();
        moves.retain(|column| limits.moves.as_ref().is_none_or(|only| only.contains(column)));
        if self.settings.variety {
            self.settings.rng.shuffle(&mut moves);
        }
        Some(moves).filter(|moves| !moves.is_empty())
    }

    fn choose_book(&mut self) {
        let size = self.solver.size();
        let from_file = self.book_file.clone().filter(|book| book.size() == size);
        let book =
            from_file.or_else(|| (size == Size::STANDARD).then(|| Arc::new(Book::embedded())));
        self.solver.set_book(book.filter(|_| self.own_book).map(|book| book as Arc<dyn Oracle>));
    }
}

/// What the program's own commands need. None of this is public API.
#[doc(hidden)]
impl Engine {
    pub fn settings(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// Uses `book` for its board, instead of any built-in one.
    pub fn set_book_file(&mut self, book: Option<Book>) {
        self.book_file = book.map(Arc::new);
        self.choose_book();
    }

    /// Replaces the table with an empty one, or keeps it if the system refuses.
    pub fn set_table(&mut self, megabytes: usize) -> io::Result<()> {
        self.solver = Solver::new(self.solver.size(), megabytes)?;
        self.choose_book();
        Ok(())
    }

    /// The solver, on the board that it was last given.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The solver, made ready for `size`.
    pub fn solver_for(&mut self, size: Size) -> &mut Solver {
        if self.solver.size() != size {
            self.solver.set_size(size);
            self.choose_book();
        }
        &mut self.solver
    }

    /// A budget that only `stop` ends, with the engine's threads.
    pub fn budget(&self, stop: &Stop) -> Budget {
        Budget::until(stop).with_threads(self.settings.threads)
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

/// Min-Max alone, with a report for each depth.
fn look_ahead(
    mut search: Deepener,
    depth: usize,
    deadline: Option<Instant>,
    mut reporter: Reporter<'_>,
) -> Report {
    let mut report = reporter.send(search.depth(), search.lines());
    while search.depth() < depth && !search.is_complete() {
        let part = reporter.budget.part(u64::MAX, deadline);
        let result = search.deepen(&part);
        reporter.budget.record(part.nodes());
        report = reporter.send(search.depth(), search.lines());
        if result.is_err() {
            break;
        }
    }
    report
}
