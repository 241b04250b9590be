//! From yes-or-no searches to a score, on one thread or several.

use std::io;
use std::sync::Arc;

use super::Oracle;
use super::cpu::{Cpu, CpuPath, Vectored, with_cpu};
use super::negamax::Searcher;
use super::node::{self, Node};
use super::table::Table;
use super::tables::Tables;
use super::team::Team;
use crate::board::{Geometry, Position, Size, Word, with_geometry};
use crate::search::{Bounds, Budget, Meter, Score, Stop, Stopped};

/// How much of a score is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The score itself.
    Exact,
    /// Only whether it is a win, a draw or a loss.
    Result,
}

/// The exact solver for one board size. Any number of threads may use it at once.
pub struct Solver {
    size: Size,
    tables: Tables,
    book: Option<Arc<dyn Oracle>>,
    cpu: CpuPath,
}

impl Solver {
    /// A question that one thread answers within this many nodes is not worth starting others.
    const SOLO_NODES: u64 = 4096;

    /// A solver with a table of `megabytes`, and no book.
    pub fn new(size: Size, megabytes: usize) -> io::Result<Solver> {
        Ok(Solver { size, tables: Tables::new(megabytes)?, book: None, cpu: CpuPath::fastest() })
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
        self.tables.clear();
    }

    /// Makes the system provide the table's memory now, rather than during a search.
    pub fn warm(&self) {
        self.tables.warm(&Budget::default()).expect("nothing stops it");
    }

    /// The exact score. That of a finished game is what its ending is worth.
    pub fn score(&self, position: &Position, budget: &Budget) -> Result<Score, Stopped> {
        Ok(self.solve(position, Goal::Exact, budget, &mut |_| ())?.lower)
    }

    /// The exact score and the nodes that it took, with nothing to stop the search.
    pub fn exact(&self, position: &Position) -> (Score, u64) {
        let budget = Budget::default();
        (self.score(position, &budget).expect("nothing stops the search"), budget.nodes())
    }

    /// Narrows the bounds until they meet `goal`, and reports them after each step.
    pub fn solve(
        &self,
        position: &Position,
        goal: Goal,
        budget: &Budget,
        progress: &mut dyn FnMut(Bounds),
    ) -> Result<Bounds, Stopped> {
        let mut bounds = self.known(position);
        while let Some(beta) = next_question(bounds, goal) {
            let value = self.search(position, beta, budget)?;
            *(if value >= beta { &mut bounds.lower } else { &mut bounds.upper }) = value;
            progress(bounds);
        }
        Ok(bounds)
    }

    /// Whether the score is at least `beta`.
    pub fn reaches(
        &self,
        position: &Position,
        beta: Score,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        Ok(self.test(position, beta, budget)?.lower >= beta)
    }

    /// Bounds that lie on one side of `beta`: the lower reaches it, or the upper does not.
    pub fn test(
        &self,
        position: &Position,
        beta: Score,
        budget: &Budget,
    ) -> Result<Bounds, Stopped> {
        let bounds = self.known(position);
        if bounds.lower >= beta || bounds.upper < beta {
            return Ok(bounds);
        }
        let value = self.search(position, beta, budget)?;
        Ok(if value >= beta {
            Bounds { lower: value, ..bounds }
        } else {
            Bounds { upper: value, ..bounds }
        })
    }

    /// What the rules, the book, the static proofs and the table say without a search.
    pub fn known(&self, position: &Position) -> Bounds {
        assert_eq!(position.size(), self.size, "the table is for another board");
        let in_book = || self.book.as_ref()?.score(position);
        if let Some(score) = Score::at_sight(position).or_else(in_book) {
            return Bounds::exactly(score);
        }
        let (lower, upper) = with_geometry!(self.size, g => {
            let root = Node::root(&position.board().convert(g));
            let stored = self.tables.current().on(super::cpu::Portable).probe(root.key);
            // A position without a safe move has no key of its own.
            let bounds = if root.moves.count() == 0 { root.bounds } else { node::intersection(root.bounds, stored) };
            node::flipped(bounds, root.is_opponents)
        });
        Bounds { lower: Score::new(lower), upper: Score::new(upper) }
    }

    fn search(&self, position: &Position, beta: Score, budget: &Budget) -> Result<Score, Stopped> {
        let value = self.tables.with(budget, |table, budget| {
            with_geometry!(self.size, g => {
                let root = Node::root(&position.board().convert(g));
                with_cpu!(self.cpu, cpu => self.search_on(g, cpu, table, root, beta.value(), budget))
            })
        });
        value.map(Score::new)
    }

    fn search_on<G: Geometry<Word: Vectored>, C: Cpu>(
        &self,
        g: G,
        cpu: C,
        table: &Table,
        root: Node<G::Word>,
        beta: i32,
        budget: &Budget,
    ) -> Result<i32, Stopped> {
        let search = |meter: Meter<'_>, team: Option<&Team>| {
            let mut searcher =
                Searcher::new(g, cpu, table.on(cpu), meter, self.book.as_deref(), team);
            searcher.value(root, beta).map_err(|_| Stopped)
        };
        if budget.helpers() == 0 || root.empty_cells(g) < Team::MIN_EMPTY {
            return search(Meter::new(budget), None);
        }
        if let Ok(value) = search(Meter::new(budget).with_limit(Self::SOLO_NODES), None) {
            return Ok(value);
        }
        budget.grant()?;
        let (team, done) = (Team::new(), Stop::new());
        let member = || {
            let result = search(Meter::new(budget).with_stop(&done), Some(&team));
            done.raise();
            result
        };
        std::thread::scope(|scope| {
            // A thread that the system refuses is done without.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, member).ok();
            let helpers: Vec<_> = (0..budget.helpers()).filter_map(spawn).collect();
            let own = member();
            helpers
                .into_iter()
                .fold(own, |result, helper| result.or(helper.join().expect("a helper panicked")))
        })
    }
}

/// The next `beta` to ask for, unless `bounds` meet the goal.
///
/// A quick win is cheap to prove or refute, so that is asked first, for each player. Then comes the
/// result, and the score grows away from the draw: each proof reuses most of the one before.
pub fn next_question(Bounds { lower, upper }: Bounds, goal: Goal) -> Option<Score> {
    const QUICK_WIN: i32 = 9;
    let (lower, upper) = (lower.value(), upper.value());
    let questions: &[i32] = match goal {
        Goal::Result => &[1, 0],
        Goal::Exact if lower >= 1 => &[lower + 1],
        Goal::Exact if upper < 0 => &[upper],
        Goal::Exact => &[QUICK_WIN, 1 - QUICK_WIN, 1, 0],
    };
    questions.iter().find(|&&beta| lower < beta && beta <= upper).map(|&beta| Score::new(beta))
}
