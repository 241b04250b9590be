//! From yes-or-no searches to a score, on one thread or several.

use std::io;
use std::sync::Arc;

use super::negamax::Searcher;
use super::oracle::Oracle;
use super::questions::next_question;
use super::team::Team;
use crate::board::{Geometry, Position, Size, Word, with_geometry};
use crate::platform::together;
use crate::search::{Bounds, Budget, Goal, Meter, Score, Stop, Stopped};
use crate::solver::isa::{Cpu, CpuPath, Portable, Task, Vectored};
use crate::solver::rules::node::Node;
use crate::solver::table::{StagedTable, Table};

/// The exact solver for one board size. Any number of threads may use it at once.
pub struct Prover {
    size: Size,
    table: StagedTable,
    book: Option<Arc<dyn Oracle>>,
    cpu: CpuPath,
}

impl Prover {
    /// A question that one thread answers within this many nodes is not worth starting others.
    const SOLO_NODES: u64 = 4096;

    /// A solver with a table of `megabytes`, and no book.
    pub fn new(size: Size, megabytes: usize) -> io::Result<Prover> {
        Ok(Prover {
            size,
            table: StagedTable::new(megabytes)?,
            book: None,
            cpu: CpuPath::fastest(),
        })
    }

    /// The size of the positions that it solves.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Changes the board size, which empties the table.
    pub fn set_size(&mut self, size: Size) {
        if std::mem::replace(&mut self.size, size) != size {
            self.clear();
        }
    }

    /// Replaces the table with an empty one, or keeps it if the system refuses.
    pub fn set_table(&mut self, megabytes: usize) -> io::Result<()> {
        StagedTable::new(megabytes).map(|table| self.table = table)
    }

    /// Sets the book that is consulted at the root and in the search.
    pub fn set_book(&mut self, book: Option<Arc<dyn Oracle>>) {
        self.book = book;
    }

    /// Sets the instruction set, which is the fastest available unless set.
    pub fn set_cpu(&mut self, cpu: CpuPath) {
        self.cpu = cpu;
    }

    /// Empties the table.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// Makes the system provide the table's memory now, rather than during a search.
    pub fn warm(&self, budget: &Budget) -> Result<(), Stopped> {
        self.table.warm(budget)
    }

    /// The exact score. That of a finished game is what its ending is worth.
    pub fn score(&self, position: &Position, budget: &Budget) -> Result<Score, Stopped> {
        self.narrow(position, Goal::Exact, budget).exact().ok_or(Stopped)
    }

    /// The exact score and the nodes that it took, with nothing to stop the search.
    pub fn exact(&self, position: &Position) -> (Score, u64) {
        let budget = Budget::new();
        (self.score(position, &budget).expect("nothing stops the search"), budget.nodes())
    }

    /// Narrows the bounds until they meet `goal`, or the budget ends.
    pub fn narrow(&self, position: &Position, goal: Goal, budget: &Budget) -> Bounds {
        let mut bounds = self.known(position);
        while let Some(beta) = next_question(bounds, goal)
            && let Ok(value) = self.search(position, beta, budget)
        {
            bounds = bounds.after(beta.value(), value);
        }
        bounds
    }

    /// Bounds that lie on one side of `beta`: the lower reaches it, or the upper does not.
    pub fn test(
        &self,
        position: &Position,
        beta: Score,
        budget: &Budget,
    ) -> Result<Bounds, Stopped> {
        let bounds = self.known(position);
        if bounds.answer(beta.value()).is_some() {
            return Ok(bounds);
        }
        Ok(bounds.after(beta.value(), self.search(position, beta, budget)?))
    }

    /// What the rules, the book, the static proofs and the table say without a search.
    pub fn known(&self, position: &Position) -> Bounds {
        assert_eq!(position.size(), self.size, "the table is for another board");
        let in_book = || self.book.as_ref()?.score(position);
        if let Some(score) = Score::at_sight(position).or_else(in_book) {
            return Bounds::exactly(score);
        }
        with_geometry!(self.size, g => {
            let root = Node::root(&position.board().convert(g));
            let stored = || self.table.current().on(Portable).probe(root.key);
            // A position without a safe move has no key of its own.
            let bounds = if root.moves.count() == 0 { root.bounds } else { root.bounds.and(stored()) };
            bounds.flipped(root.is_opponents)
        })
    }

    fn search(&self, position: &Position, beta: Score, budget: &Budget) -> Result<i32, Stopped> {
        let (book, beta) = (self.book.as_deref(), beta.value());
        self.table.with(budget, |table, budget| {
            with_geometry!(self.size, g => {
                let root = Node::root(&position.board().convert(g));
                self.cpu.run(Question { g, root, beta, table, book, budget })
            })
        })
    }
}

/// Whether `root` scores at least `beta`.
struct Question<'a, G: Geometry> {
    g: G,
    root: Node<G::Word>,
    beta: i32,
    table: &'a Table,
    book: Option<&'a dyn Oracle>,
    budget: &'a Budget,
}

impl<G: Geometry<Word: Vectored>> Task for Question<'_, G> {
    type Output = Result<i32, Stopped>;

    fn run<C: Cpu>(self, cpu: C) -> Self::Output {
        let Question { g, root, beta, table, book, budget } = self;
        let search = |meter: Meter<'_>, team: Option<&Team>| {
            let mut searcher = Searcher::new(g, cpu, table.on(cpu), meter, book, team);
            searcher.value(root, beta).map_err(|_| Stopped)
        };
        if budget.helpers() == 0 || root.empty_cells(g) < Team::MIN_EMPTY {
            return search(Meter::new(budget), None);
        }
        if let Ok(value) = search(Meter::new(budget).with_limit(Prover::SOLO_NODES), None) {
            return Ok(value);
        }
        budget.grant()?;
        let (team, done) = (Team::new(), Stop::new());
        let member = || {
            let result = search(Meter::new(budget).with_stop(&done), Some(&team));
            done.raise();
            result
        };
        together(budget.helpers(), member).into_iter().fold(Err(Stopped), Result::or)
    }
}
