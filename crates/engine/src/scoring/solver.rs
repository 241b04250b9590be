//! Exact scores of single positions.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};
use std::{fmt, io};

use quatre_board::{Column, Position, Size};
use quatre_solver::{
    Bounds, Budget, Contradiction, ExactSolver, Goal, InstructionSet, Oracle, Score,
};

use crate::book::Book;
use crate::playing::{Explorer, Graph, Network, advised_solver};

/// The exact solver. Any number of threads may share one, and each gains from the others' work.
///
/// Its table serves one board size at a time. A position of another size waits for the searches
/// that are running, and empties the table.
///
/// ```
/// use quatre::{Budget, Goal, Position, Size, Solver};
///
/// let (solver, position) = (Solver::new(), "44455554221".parse()?);
/// std::thread::scope(|scope| {
///     scope.spawn(|| assert_eq!(solver.solve(&position).value(), -15));
///     scope.spawn(|| assert_eq!(solver.bounds(&position, Goal::Result, &Budget::new()).sign(), Some(-1)));
/// });
///
/// // A search that is cut returns what it has proven.
/// let large = Position::new(Size::new(9, 7, 4)?);
/// let bounds = solver.bounds(&large, Goal::Exact, &Budget::new().with_nodes(1000));
/// assert!(bounds.lower < bounds.upper);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    exact: RwLock<ExactSolver>,
    is_contradicted: Arc<AtomicBool>,
    /// The playing search's nodes, for the board size that `exact` is set to.
    graph: Graph,
    book: Option<Arc<Book>>,
    uses_books: bool,
}

impl Solver {
    /// The default size of the transposition table, in megabytes.
    pub const DEFAULT_MEGABYTES: usize = 64;
    /// The largest transposition table that the program and the bindings accept, in megabytes.
    pub const MAX_MEGABYTES: usize = 1 << 20;

    /// Creates a solver with a 64 MB transposition table and the built-in books.
    ///
    /// # Panics
    ///
    /// Panics if the system refuses the table's memory. [`with_table`](Self::with_table) returns an error instead.
    pub fn new() -> Solver {
        Solver::with_table(Self::DEFAULT_MEGABYTES).expect("the system has no memory for the table")
    }

    /// Creates a solver with the built-in books and a transposition table of `megabytes`, or of 1 MB if that is 0.
    pub fn with_table(megabytes: usize) -> io::Result<Solver> {
        let exact = advised_solver(Size::STANDARD, megabytes)?;
        let (is_contradicted, graph) = (exact.contradiction_flag(), Graph::beside(megabytes));
        let mut solver =
            Solver { exact: exact.into(), is_contradicted, graph, book: None, uses_books: true };
        solver.choose_book();
        Ok(solver)
    }

    /// Creates another solver that has the same books, and a transposition table of its own.
    #[doc(hidden)]
    pub fn sibling(&self, megabytes: usize) -> io::Result<Solver> {
        let mut solver = Solver {
            book: self.book.clone(),
            uses_books: self.uses_books,
            ..Solver::with_table(megabytes)?
        };
        solver.choose_book();
        Ok(solver)
    }

    /// Replaces the transposition table with an empty one of `megabytes`. If the system refuses the memory, the old table stays.
    #[doc(hidden)]
    pub fn set_table(&mut self, megabytes: usize) -> io::Result<()> {
        self.exact_mut().set_table(megabytes).map(|()| self.graph = Graph::beside(megabytes))
    }

    /// Empties the transposition table, so that later searches do not depend on earlier ones.
    pub fn clear(&mut self) {
        self.exact_mut().clear();
        self.graph.clear();
    }

    /// Uses `book` for its board, instead of any built-in one.
    pub fn set_book(&mut self, book: Option<Book>) {
        self.book = book.map(Arc::new);
        self.choose_book();
    }

    /// Sets whether any book is used.
    pub fn use_books(&mut self, uses_books: bool) {
        self.uses_books = uses_books;
        self.choose_book();
    }

    /// Returns the names of the instruction sets that the search can use on this machine, the fastest first. All of them give the
    /// same scores and node counts.
    pub fn instruction_sets() -> Vec<&'static str> {
        InstructionSet::available().map(InstructionSet::name).collect()
    }

    /// Explains why the search is slow, if this program was built on a machine with instructions that this one lacks.
    pub fn why_slow() -> Option<String> {
        InstructionSet::why_slow()
    }

    /// Selects one of the [instruction sets](Self::instruction_sets) instead of the fastest. Returns whether it is available.
    #[must_use]
    pub fn set_instruction_set(&mut self, name: &str) -> bool {
        let found = InstructionSet::available().find(|set| set.name() == name);
        found.map(|set| self.exact_mut().set_cpu(set)).is_some()
    }

    /// Gets the table's memory from the system now, rather than in the first long search.
    pub fn warm(&self, budget: &Budget) {
        let _ = self.current().warm(budget);
    }

    /// Returns an error if the book has turned out to be false, because two bounds on one score have contradicted each other.
    ///
    /// From then on the solver proves nothing more: every search ends as if its budget had, until [`clear`](Self::clear) is called.
    /// The built-in books are true, so only a program that calls [`set_book`](Self::set_book) needs this check.
    pub fn check(&self) -> Result<(), Contradiction> {
        if self.is_contradicted.load(Relaxed) { Err(Contradiction) } else { Ok(()) }
    }

    /// Finds the exact score. The score of a finished game is what its ending is worth.
    ///
    /// # Panics
    ///
    /// Panics if the book turns out to be [false](Self::check). [`bounds`](Self::bounds) does not.
    pub fn solve(&self, position: &Position) -> Score {
        self.on(position.size()).solve(position).expect("the book is true").0
    }

    /// Returns bounds on the score of `position`. They are as tight as `goal` asks for, unless the budget ends first.
    pub fn bounds(&self, position: &Position, goal: Goal, budget: &Budget) -> Bounds {
        self.on(position.size()).narrow(position, goal, budget)
    }

    /// Returns bounds on the score of playing each column, from the left. A column that cannot be played has `None`.
    ///
    /// ```
    /// # use quatre::{Budget, Goal, Solver};
    /// let columns = Solver::new().columns(&"444444".parse()?, Goal::Exact, &Budget::new());
    /// let scores: Vec<_> = columns.iter().map(|bounds| bounds.map(|b| b.lower.value())).collect();
    /// assert_eq!(scores, [Some(-1), Some(0), Some(1), None, Some(1), Some(0), Some(-1)]);
    /// # Ok::<(), quatre::ParseError>(())
    /// ```
    pub fn columns(&self, position: &Position, goal: Goal, budget: &Budget) -> Vec<Option<Bounds>> {
        self.on(position.size()).columns(position, goal, budget)
    }

    /// Switches the transposition table to boards of `size` now, so that the next search does not spend its time on that.
    #[doc(hidden)]
    pub fn prepare(&self, size: Size) {
        drop(self.on(size));
    }

    /// Returns the inner solver, switched to boards of `size`. A thread that holds two of these guards at once can deadlock.
    #[doc(hidden)]
    pub fn on(&self, size: Size) -> RwLockReadGuard<'_, ExactSolver> {
        loop {
            if let Some(exact) = Some(self.current()).filter(|exact| exact.size() == size) {
                return exact;
            }
            let mut exact = self.exact.write().unwrap_or_else(PoisonError::into_inner);
            if exact.size() != size {
                self.graph.clear();
            }
            exact.set_size(size);
            exact.set_book(self.book_for(size));
        }
    }

    /// Creates a playing search for the best `lines` among `moves`. It reuses the nodes of earlier searches on the same board.
    #[doc(hidden)]
    pub fn explorer<'a>(
        &'a self,
        exact: &'a RwLockReadGuard<'_, ExactSolver>,
        position: &Position,
        moves: &[Column],
        lines: usize,
    ) -> Explorer<'a> {
        Explorer::new(position, moves, lines, (Network::trained(), &self.graph, exact))
    }

    /// Returns the bounds on `position` that are known without a search, or `None` if that would mean waiting for the lock.
    pub(crate) fn glance(&self, position: &Position) -> Option<Bounds> {
        let exact = self.exact.try_read().ok().filter(|exact| exact.size() == position.size())?;
        Some(exact.known(position))
    }

    /// Locks the inner solver for reading. A panic leaves no unproven bound in the table, so a poisoned lock is ignored.
    fn current(&self) -> RwLockReadGuard<'_, ExactSolver> {
        self.exact.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn exact_mut(&mut self) -> &mut ExactSolver {
        self.exact.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn choose_book(&mut self) {
        let size = self.current().size();
        let book = self.book_for(size);
        self.exact_mut().set_book(book);
    }

    fn book_for(&self, size: Size) -> Option<Arc<dyn Oracle>> {
        let book = self.book.clone().filter(|book| book.size() == size);
        #[cfg(feature = "embedded-book")]
        let book = book.or_else(|| Book::built_in(size).map(Arc::new));
        Some(book.filter(|_| self.uses_books)?)
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("book", &self.book).finish_non_exhaustive()
    }
}
