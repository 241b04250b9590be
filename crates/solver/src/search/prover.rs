//! From yes-or-no searches to a score, on one thread or several.

use std::io;
use std::sync::Arc;

use quatre_board::{Board, Position, Size, Word, with_fixed_geometry, with_geometry};

use super::adviser::Adviser;
use super::guess::Guess;
use super::oracle::{Oracle, Source, by_scores};
use super::questions::Plan;
use super::recorder::Recorder;
use super::reports::Prospect;
use super::searcher::Shared;
use super::tasks::{Certifying, Question, Survey};
use crate::certificate::{Assignment, Failure, Totals};
use crate::isa::CpuPath;
use crate::ordering::{History, Ordering};
use crate::rules::answer::Answer;
use crate::rules::carrying;
use crate::rules::forced::State;
use crate::rules::node::Node;
use crate::table::{Access, StagedTable};
use crate::technique::Technique;
use crate::terms::{Bounds, Budget, Contradiction, Goal, Score, Stopped};

/// With fewer empty cells, a position is solved about as soon as it is guessed.
const GUESSED_CELLS: usize = 16;

/// A rough guess at the nodes that a position with `empty` cells takes: on 7x6, each ply saves two fifths.
pub fn expected_nodes(empty: usize) -> f64 {
    1e7 * 1.65_f64.powi(empty as i32 - 42)
}

/// The exact solver for one board size. Any number of threads may use it at once.
pub struct Prover {
    size: Size,
    table: StagedTable,
    book: Option<Arc<dyn Oracle>>,
    recorder: Option<Arc<Recorder>>,
    history: Option<History>,
    adviser: Option<Arc<dyn Adviser>>,
    cpu: CpuPath,
    ordering: &'static Ordering,
}

impl Prover {
    /// A solver with a table of `megabytes`, and no book.
    pub fn new(size: Size, megabytes: usize) -> io::Result<Prover> {
        Ok(Prover {
            size,
            table: StagedTable::new(megabytes)?,
            book: None,
            recorder: None,
            history: None,
            adviser: None,
            cpu: CpuPath::fastest(),
            ordering: Ordering::trained(),
        })
    }

    /// The same for a long solve, which learns history weights and may have an `adviser`.
    pub fn for_long_solves(
        size: Size,
        megabytes: usize,
        adviser: Option<Arc<dyn Adviser>>,
    ) -> io::Result<Prover> {
        Ok(Prover { history: Some(History::default()), adviser, ..Prover::new(size, megabytes)? })
    }

    /// Those history weights, and after them the adviser's views.
    pub fn history(&self) -> Vec<u8> {
        let views = self.adviser.iter().map(|adviser| adviser.to_bytes());
        self.history.iter().map(History::to_bytes).chain(views).collect::<Vec<_>>().concat()
    }

    /// Takes up such `bytes`, before the first search.
    pub fn restore_history(&self, bytes: &[u8]) {
        let views = self.history.as_ref().map_or(bytes, |history| history.restore(bytes));
        self.adviser.iter().for_each(|adviser| adviser.restore(views));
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

    /// Sets where costly bounds are reported.
    pub fn set_recorder(&mut self, recorder: Arc<Recorder>) {
        self.recorder = Some(recorder);
    }

    /// Sets the instruction set, which is the fastest available unless set.
    pub fn set_cpu(&mut self, cpu: CpuPath) {
        self.cpu = cpu;
    }

    /// That instruction set.
    pub fn cpu(&self) -> CpuPath {
        self.cpu
    }

    /// Sets other weights and thresholds.
    pub fn set_ordering(&mut self, ordering: &'static Ordering) {
        self.ordering = ordering;
    }

    /// Empties the table.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// Makes the system provide the table's memory now, rather than during a search.
    pub fn warm(&self, budget: &Budget) -> Result<(), Stopped> {
        self.table.warm(self.size, budget)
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
        self.narrow_from(position, self.known(position), goal, budget)
    }

    /// The same from these `bounds`.
    pub(super) fn narrow_from(
        &self,
        position: &Position,
        mut bounds: Bounds,
        goal: Goal,
        budget: &Budget,
    ) -> Bounds {
        if bounds.meets(goal) {
            return bounds;
        }
        let plan = self.plan(position, goal);
        while let Some(beta) = plan.next_question(bounds)
            && let Ok(value) = self.search(position, beta, budget)
        {
            bounds = bounds.after(beta.value(), value);
        }
        bounds
    }

    /// How to narrow the score of an unfinished game.
    pub fn plan(&self, position: &Position, goal: Goal) -> Plan {
        let is_worth_it = position.size().cells() - position.plies() >= GUESSED_CELLS;
        Plan::new(
            position,
            goal,
            if is_worth_it { self.guess(position) } else { 0 },
            &self.ordering.thresholds,
        )
    }

    /// The large network's guess at the score of a position with no win in one, in 256ths.
    pub fn guess(&self, position: &Position) -> i32 {
        if !Technique::Guess.is_on() {
            return 0;
        }
        with_geometry!(self.size, g => {
            let root = Node::root(&position.board().convert(g));
            self.cpu.run(Guess { g, root, ordering: self.ordering })
        })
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
        let in_book = match (Score::at_sight(position), self.book.as_deref()) {
            (Some(score), _) => Bounds::exactly(score),
            (None, book) => book.map_or(Bounds::UNKNOWN, |book| by_scores(book, position)),
        };
        if in_book.exact().is_some() {
            return in_book;
        }
        let bounds = with_fixed_geometry!(self.size, g => {
            let root = Node::root(&position.board().convert(g));
            let stored = || self.table.read(self.size, |table| table.bounds(g, &root.state));
            let bounds = root.bounds(g);
            let bounds = if bounds.exact().is_some() { bounds } else { bounds.and(stored()) };
            bounds.flipped(root.is_opponents)
        });
        bounds.and(in_book).and(self.by_proof(position))
    }

    /// Where the answer to `goal` comes from, if it takes no search. A proof is named for the result alone too.
    pub fn source(&self, position: &Position, goal: Goal) -> Option<Source> {
        let book = self.book.as_deref().filter(|_| Score::at_sight(position).is_none())?;
        match by_scores(book, position).meets(goal) {
            true => Some(Source::Book),
            false => self.by_proof(position).sign().map(|_| Source::Proof),
        }
    }

    /// A proof lists only one side's positions, so the other's are known by their best move.
    fn by_proof(&self, position: &Position) -> Bounds {
        let children = self.has_proof().then(|| position.children()).into_iter().flatten();
        let by_moves = children
            .map(|(_, child)| Bounds { lower: -self.in_proof(&child).upper, ..Bounds::UNKNOWN });
        by_moves.fold(self.in_proof(position), Bounds::and)
    }

    /// Whether the book has bounds.
    pub fn has_proof(&self) -> bool {
        self.book.as_ref().is_some_and(|book| book.has_bounds())
    }

    /// Whether those are [filled out](Oracle::is_filled_out).
    pub fn has_full_proof(&self) -> bool {
        self.book.as_ref().is_some_and(|book| book.is_filled_out())
    }

    /// What they say of `position`.
    pub fn in_proof(&self, position: &Position) -> Bounds {
        let found =
            self.has_proof().then(|| Prover::settled(position)).flatten().and_then(
                |(settled, flip)| Some(self.book.as_ref()?.bounds(&settled)?.flipped(flip)),
            );
        found.unwrap_or(Bounds::UNKNOWN)
    }

    /// The position after its forced moves, and whether the other player is then to move. There is none
    /// if the game is decided before anyone has a choice.
    pub fn settled(position: &Position) -> Option<(Position, bool)> {
        Score::at_sight(position).is_none().then_some(())?;
        with_geometry!(position.size(), g => {
            let root = Node::root(&position.board().convert(g));
            (root.moves.count() > 0).then(|| (root.position(g), root.is_opponents))
        })
    }

    /// Puts `bounds` into the table as if they had been proven at great cost, with any reason that it has for
    /// them. Books keep one entry for both mirror images, so both go in.
    pub fn assume(&self, position: &Position, bounds: Bounds) -> Result<(), Contradiction> {
        for image in [*position, position.mirror()] {
            Contradiction::catch(|| self.known(&image).and(bounds))?;
            if Score::at_sight(&image).is_none() {
                with_fixed_geometry!(self.size, g => {
                    let root = Node::root(&image.board().convert(g));
                    let (Bounds { lower, upper }, at_hand) = (bounds.flipped(root.is_opponents), root.bounds(g));
                    for (beta, value) in [(lower.value(), lower.value()), (upper.value() + 1, upper.value())] {
                        let store = |table: Access<'_>| {
                            let answer = table.probe(g, &root.state, beta);
                            let answer = answer.unwrap_or_else(|| Answer::unexplained(g, &root.state, beta, value));
                            table.store::<_, u64>(g, root.state.empty(g), (beta, &answer), u64::MAX);
                        };
                        at_hand.answer(beta).is_none().then(|| self.table.write(self.size, store));
                    }
                });
            }
        }
        Ok(())
    }

    /// The children that a search of a settled `position` would try, in that order, once any adviser
    /// has made so many `visits`.
    pub fn prospects(
        &self,
        position: &Position,
        beta: Score,
        visits: u32,
        budget: &Budget,
    ) -> Result<Vec<Prospect>, Stopped> {
        self.table.with(self.size, budget, |table, budget| {
        with_fixed_geometry!(self.size, g => {
            let (root, shared) = (Node::root(&position.board().convert(g)), self.shared(table, budget));
            self.cpu.run(Survey(Question { g, root, beta: beta.value(), shared, budget }, visits))
        })
    })
    }

    /// What the adviser expects for the mover, from -1 to 1, once it has made so many `visits` for the question of `beta`.
    pub fn outlook(
        &self,
        position: &Position,
        beta: Score,
        visits: u32,
        budget: &Budget,
    ) -> Option<f32> {
        let (settled, flip) = Prover::settled(position)?;
        let beta = if flip { -beta.below() } else { beta }.value().clamp(0, 1);
        let advice = self.adviser.as_ref()?.advice(
            (&settled, beta),
            visits,
            &|below| self.known(below),
            budget,
        )?;
        let best = advice.values.into_iter().fold(-1.0, f32::max);
        Some(if flip { -best } else { best })
    }

    /// The stones on which the answer to the question of `beta` rests: the mover's if it is yes, and else the follower's. The
    /// answer is the same however the others are coloured. There are none if forced moves end the game.
    pub fn needed_stones(&self, position: &Position, beta: Score, budget: &Budget) -> Option<u128> {
        Prover::settled(position)?;
        let is_movers = self.search_with(position, beta, None, budget).ok()? >= beta.value();
        with_fixed_geometry!(self.size, g => {
            let board = position.board().convert(g);
            let root = Node::root(&board);
            let beta = if root.is_opponents { -beta.below() } else { beta };
            let answer = self.table.read(self.size, |table| table.probe(g, &root.state, beta.value()))?;
            let start = State::new(g, board.mover, board.follower);
            let reason = carrying::carried(g, (start, is_movers), &root, answer.reason);
            let mover = reason.needed_stones(g, if is_movers { board.mover } else { board.follower });
            Some(Board { mover, ..board }.convert(position.board().geometry).mover)
        })
    }

    /// Writes a certificate, on one thread. It uses what the table has, and no book.
    pub fn certify(&self, assignment: Assignment<'_>, budget: &Budget) -> Result<Totals, Failure> {
        self.warm(budget)?;
        self.table.write(self.size, |table| {
            let shared = Shared { book: None, ..self.shared(table, budget) };
            let Assignment { items, given, megabytes, out, progress } = assignment;
            let assignment = Assignment { items, given, megabytes, out, progress };
            with_fixed_geometry!(self.size, g => self.cpu.run(Certifying { g, assignment, shared, budget }))
        })
    }

    /// Reads the table.
    #[cfg(test)]
    pub(crate) fn read_table<R>(&self, read: impl FnOnce(Access<'_>) -> R) -> R {
        self.table.read(self.size, read)
    }

    fn search(&self, position: &Position, beta: Score, budget: &Budget) -> Result<i32, Stopped> {
        self.search_with(position, beta, self.book.as_deref(), budget)
    }

    fn search_with(
        &self,
        position: &Position,
        beta: Score,
        book: Option<&dyn Oracle>,
        budget: &Budget,
    ) -> Result<i32, Stopped> {
        budget.trail().inspect(|trail| trail.begin(position));
        self.table.with(self.size, budget, |table, budget| {
        with_fixed_geometry!(self.size, g => {
            let (root, shared) = (Node::root(&position.board().convert(g)), self.shared(table, budget));
            self.cpu.run(Question { g, root, beta: beta.value(), shared: Shared { book, ..shared }, budget })
        })
    })
    }

    fn shared<'a>(&'a self, table: Access<'a>, budget: &'a Budget) -> Shared<'a> {
        let (book, recorder) = (self.book.as_deref(), self.recorder.as_deref());
        let (history, adviser, trail) =
            (self.history.as_ref(), self.adviser.as_deref(), budget.trail());
        Shared {
            table,
            ordering: self.ordering,
            book,
            team: None,
            recorder,
            history,
            adviser,
            trail,
        }
    }
}
