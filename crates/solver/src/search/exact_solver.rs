//! The solver's entry point, which finds a score by a series of yes-or-no searches, on one thread or several.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use quatre_board::{Position, Size, with_geometry};

use super::guess::Guess;
use super::learning::{Learning, NewAdviser};
use super::oracle::{self, Oracle};
use super::questions::Plan;
use super::recorder::Recorder;
use super::searcher::Shared;
use super::tasks::Question;
use crate::isa::InstructionSet;
use crate::layout::Layout;
use crate::ordering::{History, Ordering};
use crate::rules::finding::Finding;
use crate::rules::node::Node;
use crate::table::{Access, StagedTable};
use crate::technique::Technique;
use crate::terms::{Bounds, Budget, Contradiction, Goal, Score, Stopped};
use crate::with_layout;

/// With fewer empty cells than this, the network is not asked to guess the score first, since solving is about as quick.
const GUESSED_CELLS: usize = 16;

/// Guesses roughly how many nodes a position with so many `empty` cells takes. On 7x6, each ply saves two fifths.
pub fn expected_nodes(empty: usize) -> f64 {
    1e7 * 1.65_f64.powi(empty as i32 - 42)
}

/// What a search may use besides its table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Help {
    None,
    Book,
    /// The book, with the frozen networks in place of the trained ones.
    Frozen,
    /// The book, the history weights and the adviser.
    All,
}

/// The exact solver for one board size. Any number of threads may use it at once.
///
/// If a false book makes two bounds contradict each other, the solver proves nothing more. Every search then ends its budget, and
/// [`check`](Self::check) returns the error.
pub struct ExactSolver {
    pub(super) layout: Layout,
    pub(super) cpu: InstructionSet,
    pub(super) table: StagedTable,
    pub(super) book: Option<Arc<dyn Oracle>>,
    /// What costly searches have learnt. It is made when the first question proves costly.
    learning: OnceLock<Learning>,
    pub(super) new_adviser: Option<Box<NewAdviser>>,
    pub(super) recorder: Option<Arc<Recorder>>,
    pub(super) ordering: &'static Ordering,
    is_contradicted: Arc<AtomicBool>,
}

impl ExactSolver {
    /// Makes a solver with a table of `megabytes`, and no book.
    pub fn new(size: Size, megabytes: usize) -> io::Result<ExactSolver> {
        let cpu = InstructionSet::fastest();
        Ok(ExactSolver {
            layout: Layout::new(size, cpu),
            cpu,
            table: StagedTable::new(megabytes)?,
            book: None,
            learning: OnceLock::new(),
            new_adviser: None,
            recorder: None,
            ordering: Ordering::trained(),
            is_contradicted: Arc::default(),
        })
    }

    /// Lets history weights and an adviser order the moves of costly questions. Neither is made until there is such a question.
    pub fn with_adviser(self, new_adviser: Box<NewAdviser>) -> ExactSolver {
        ExactSolver { new_adviser: Some(new_adviser), ..self }
    }

    /// Returns what costly searches have learnt about the order of moves.
    pub fn learning(&self) -> &Learning {
        self.learning.get_or_init(|| Learning {
            history: History::default(),
            adviser: self
                .new_adviser
                .as_ref()
                .and_then(|new| new(self.size(), self.table.megabytes())),
        })
    }

    pub fn size(&self) -> Size {
        self.layout.size
    }

    pub fn cpu(&self) -> InstructionSet {
        self.cpu
    }

    /// Changes the board size, which empties the table.
    pub fn set_size(&mut self, size: Size) {
        let layout = Layout::new(size, self.cpu);
        if std::mem::replace(&mut self.layout, layout) != layout {
            self.forget();
        }
    }

    pub fn set_cpu(&mut self, cpu: InstructionSet) {
        self.cpu = cpu;
        self.set_size(self.size());
    }

    /// Replaces the table with an empty one, or keeps it if the system refuses the memory.
    pub fn set_table(&mut self, megabytes: usize) -> io::Result<()> {
        (self.table, self.learning) = (StagedTable::new(megabytes)?, OnceLock::new());
        Ok(())
    }

    pub fn set_book(&mut self, book: Option<Arc<dyn Oracle>>) {
        self.book = book;
    }

    pub fn set_recorder(&mut self, recorder: Arc<Recorder>) {
        self.recorder = Some(recorder);
    }

    pub fn set_ordering(&mut self, ordering: &'static Ordering) {
        self.ordering = ordering;
    }

    /// Empties the table, and forgets what was learnt and any contradiction.
    pub fn clear(&mut self) {
        self.forget();
        self.is_contradicted.store(false, Relaxed);
    }

    fn forget(&mut self) {
        self.table.clear();
        self.learning.take();
    }

    /// Makes the system provide the table's memory now, rather than during a search.
    pub fn warm(&self, budget: &Budget) -> Result<(), Stopped> {
        self.table.warm(self.layout, budget)
    }

    /// Returns an error if two bounds have contradicted each other since the table was last emptied.
    pub fn check(&self) -> Result<(), Contradiction> {
        if self.is_contradicted.load(Relaxed) { Err(Contradiction) } else { Ok(()) }
    }

    /// Returns the intersection of two proven ranges for one score. If they exclude each other, it notes the contradiction.
    pub fn both(&self, old: Bounds, new: Bounds) -> Bounds {
        self.noting(old.and(new)).unwrap_or(old)
    }

    /// Returns the flag that is set when two bounds contradict each other, which a caller can read without locking the solver.
    pub fn contradiction_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.is_contradicted)
    }

    fn noting<T>(&self, result: Result<T, Contradiction>) -> Result<T, Contradiction> {
        result.inspect_err(|_| self.is_contradicted.store(true, Relaxed))
    }

    /// Finds the exact score within `budget`. The score of a finished game is what its ending is worth.
    pub fn score(&self, position: &Position, budget: &Budget) -> Result<Score, Stopped> {
        self.narrow(position, Goal::Exact, budget).exact().ok_or(Stopped)
    }

    /// Finds the exact score however long that takes, and returns it with the number of nodes.
    pub fn solve(&self, position: &Position) -> Result<(Score, u64), Contradiction> {
        let budget = Budget::new();
        let score = self.score(position, &budget).map_err(|Stopped| Contradiction)?;
        self.check().map(|()| (score, budget.nodes()))
    }

    /// Narrows the bounds on the score until they meet `goal`, or the budget ends.
    pub fn narrow(&self, position: &Position, goal: Goal, budget: &Budget) -> Bounds {
        self.narrow_from(position, self.known(position), goal, budget)
    }

    /// Narrows `bounds`, which the caller has proven, until they meet `goal` or the budget ends.
    pub(super) fn narrow_from(
        &self,
        position: &Position,
        bounds: Bounds,
        goal: Goal,
        budget: &Budget,
    ) -> Bounds {
        match bounds.meets(goal) {
            true => bounds,
            false => self.follow(position, bounds, self.plan(position, goal), budget),
        }
    }

    /// Narrows proven `bounds` by the questions of `plan`, until it has no more or the budget ends.
    pub fn follow(
        &self,
        position: &Position,
        mut bounds: Bounds,
        mut plan: Plan,
        budget: &Budget,
    ) -> Bounds {
        let goal = plan.goal;
        while let Some(beta) = plan.next_question(bounds) {
            let guess = plan.is_guess(bounds, beta).then_some(&mut plan.looks_lost);
            let Ok(found) = self.in_turns(position, (beta, goal), guess, budget) else { break };
            bounds = self.both(bounds, found);
        }
        bounds
    }

    /// Chooses the order in which to try values of `beta` when solving an unfinished game.
    pub fn plan(&self, position: &Position, goal: Goal) -> Plan {
        let is_worth_it = position.size().cells() - position.plies() >= GUESSED_CELLS;
        let guess = if is_worth_it { self.guess(position) } else { 0 };
        Plan::new(position, goal, guess, &self.ordering.thresholds)
    }

    /// Returns the large network's guess at the score of a position with no win in one, in 256ths of a point.
    pub fn guess(&self, position: &Position) -> i32 {
        if !Technique::Guess.is_on() {
            return 0;
        }
        with_geometry!(self.size(), g => {
            let root = Node::root(&position.board().convert(g));
            self.cpu.run(Guess { g, root, ordering: self.ordering })
        })
    }

    /// Finds out whether the score reaches `beta`. Either the lower bound that is returned reaches it, or the upper one does not.
    pub fn test(
        &self,
        position: &Position,
        beta: Score,
        budget: &Budget,
    ) -> Result<Bounds, Stopped> {
        self.tested(position, beta, budget, || {
            self.in_turns(position, (beta, Goal::Result), None, budget)
        })
    }

    /// Does what [`test`](Self::test) does with the [frozen](Ordering::frozen) networks and no advice, so that its cost does not
    /// change when networks are trained.
    pub fn test_frozen(
        &self,
        position: &Position,
        beta: Score,
        budget: &Budget,
    ) -> Result<Bounds, Stopped> {
        self.tested(position, beta, budget, || self.search(position, beta, Help::Frozen, budget))
    }

    fn tested(
        &self,
        position: &Position,
        beta: Score,
        budget: &Budget,
        search: impl FnOnce() -> Result<Bounds, Stopped>,
    ) -> Result<Bounds, Stopped> {
        let mut bounds = self.known(position);
        if bounds.answer(beta.value()).is_none() {
            bounds = self.both(bounds, search()?);
        }
        self.check().map(|()| bounds).map_err(|_| budget.end())
    }

    /// Returns what the rules, the book and the table say of the score, without a search.
    pub fn known(&self, position: &Position) -> Bounds {
        assert_eq!(position.size(), self.size(), "the table is for another board");
        if let Some(score) = Score::at_sight(position) {
            return Bounds::exactly(score);
        }
        let book = self.book.as_deref();
        let in_book = book.map_or(Bounds::UNKNOWN, |book| oracle::by_scores(book, position));
        if in_book.exact().is_some() && self.check().is_ok() {
            return in_book;
        }
        let (by_rules, in_table) = with_layout!(self.layout, g => {
            let root = Node::root(&position.board().convert(g));
            let by_rules = root.bounds(g);
            let in_table = match by_rules.exact() {
                Some(_) => Ok(by_rules),
                None => self.table.read(self.layout, |table| table.bounds(g, &root.state)),
            };
            (by_rules.flipped(root.is_opponents), in_table.map(|own| own.flipped(root.is_opponents)))
        });
        let in_proof = book.map_or(Ok(Bounds::UNKNOWN), |book| oracle::by_proof(book, position));
        let all = || by_rules.and(in_table?)?.and(in_book)?.and(in_proof?);
        // The rules hold whatever a book says.
        self.check().and_then(|()| self.noting(all())).unwrap_or(by_rules)
    }

    /// Stores `bounds` for `position` in the table on trust, as the entries that are least likely to be evicted. They keep any
    /// reason that the table has for them. Books have one entry for both mirror images, so both images go in.
    pub fn assume(&self, position: &Position, bounds: Bounds) -> Result<(), Contradiction> {
        for image in [*position, position.mirror()] {
            self.known(&image).and(bounds).and(self.check())?;
            if Score::at_sight(&image).is_some() {
                continue;
            }
            with_layout!(self.layout, g => {
                let root = Node::root(&image.board().convert(g));
                let (Bounds { lower, upper }, by_rules) = (bounds.flipped(root.is_opponents), root.bounds(g));
                for (beta, value) in [(lower.value(), lower.value()), (upper.value() + 1, upper.value())] {
                    let store = |table: Access<'_>| {
                        let answer = table.probe(g, &root.state, beta);
                        let answer = answer.unwrap_or_else(|| Finding::unexplained(g, &root.state, beta, value));
                        table.store::<_, u64>(g, root.state.empty(g), (beta, &answer), u64::MAX);
                    };
                    by_rules.answer(beta).is_none().then(|| self.table.write(self.layout, store));
                }
            });
        }
        Ok(())
    }

    /// Searches for whether the score reaches `beta`, and returns the one bound that this proves.
    pub(super) fn search(
        &self,
        position: &Position,
        beta: Score,
        help: Help,
        budget: &Budget,
    ) -> Result<Bounds, Stopped> {
        self.check().map_err(|_| budget.end())?;
        budget.tracker().inspect(|tracker| tracker.begin(position, beta));
        let value = self.table.with(self.layout, budget, |table, budget| {
            let (shared, beta) = (self.shared(table, help, budget), beta.value());
            with_layout!(self.layout, g => {
                let root = Node::root(&position.board().convert(g));
                self.cpu.run(Question { g, root, beta, shared, budget })
            })
        })?;
        let found = Bounds::of_answer(beta.value(), value);
        // The last turn of a costly question may be too short for the search to record it.
        self.recorder.iter().for_each(|recorder| recorder.keep_settled(position, found));
        Ok(found)
    }

    #[cfg(feature = "testing")]
    pub fn read_table<R>(&self, read: impl FnOnce(Access<'_>) -> R) -> R {
        self.table.read(self.layout, read)
    }

    pub(super) fn shared<'a>(
        &'a self,
        table: Access<'a>,
        help: Help,
        budget: &'a Budget,
    ) -> Shared<'a> {
        let learning = (help == Help::All && self.new_adviser.is_some()).then(|| self.learning());
        Shared {
            table,
            ordering: if help == Help::Frozen { Ordering::frozen() } else { self.ordering },
            book: self.book.as_deref().filter(|_| help != Help::None),
            team: None,
            recorder: self.recorder.as_deref(),
            history: learning.map(|learning| &learning.history),
            adviser: learning.and_then(|learning| learning.adviser.as_deref()),
            tracker: budget.tracker(),
        }
    }
}
