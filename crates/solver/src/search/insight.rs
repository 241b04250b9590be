//! Questions that look into the solver's work: where an answer comes from, what it rests on, and what would be tried first.

use quatre_board::{Board, Position};

use super::exact_solver::{ExactSolver, Help};
use super::oracle::{self, Oracle, Source};
use super::reports::Prospect;
use super::searcher::Shared;
use super::tasks::{Certifying, Question, Survey};
use crate::certificate::{Assignment, Failure, Totals};
use crate::rules::carrying;
use crate::rules::forced::State;
use crate::rules::node::{Node, settled};
use crate::terms::{Bounds, Budget, Goal, Score, Stopped};
use crate::with_layout;

impl ExactSolver {
    /// Tells whether a book's scores meet `goal` for `position`, or else a stored proof has its result, even if not its score.
    pub fn source(&self, position: &Position, goal: Goal) -> Option<Source> {
        let book = self.book.as_deref().filter(|_| Score::at_sight(position).is_none())?;
        match oracle::by_scores(book, position).meets(goal) {
            true => Some(Source::Book),
            false => oracle::by_proof(book, position).ok()?.sign().map(|_| Source::Proof),
        }
    }

    /// Returns the solver's book if it holds a proof, which is the bounds that a long solve stored.
    pub fn proof(&self) -> Option<&dyn Oracle> {
        self.book.as_deref().filter(|book| book.has_bounds())
    }

    /// Returns the bounds on the score of `position` that the loaded proof has stored, if there is a proof.
    pub fn in_proof(&self, position: &Position) -> Bounds {
        self.proof().map_or(Bounds::UNKNOWN, |book| oracle::in_proof(book, position))
    }

    /// Lists the children that a search of the settled `position` would try, in order, after `visits` playouts of advice.
    pub fn prospects(
        &self,
        position: &Position,
        beta: Score,
        visits: u32,
        budget: &Budget,
    ) -> Result<Vec<Prospect>, Stopped> {
        self.check().map_err(|_| budget.end())?;
        self.table.with(self.layout, budget, |table, budget| {
            let (shared, beta) = (self.shared(table, Help::All, budget), beta.value());
            with_layout!(self.layout, g => {
                let root = Node::root(&position.board().convert(g));
                self.cpu.run(Survey(Question { g, root, beta, shared, budget }, visits))
            })
        })
    }

    /// Returns the stones that the answer to "does the mover score at least `beta`?" depends on: the mover's if yes, and the
    /// opponent's if no. The colours of all other stones make no difference. Returns `None` if forced moves end the game.
    pub fn needed_stones(&self, position: &Position, beta: Score, budget: &Budget) -> Option<u128> {
        settled(position)?;
        let is_movers = self.search(position, beta, Help::None, budget).ok()?.lower >= beta;
        with_layout!(self.layout, g => {
            let board = position.board().convert(g);
            let root = Node::root(&board);
            let beta = if root.is_opponents { -beta.below() } else { beta };
            let answer = self.table.read(self.layout, |table| table.probe(g, &root.state, beta.value()))?;
            let start = State::new(g, board.mover, board.follower);
            let reason = carrying::carried(g, (start, is_movers), &root, answer.reason);
            let mover = reason.needed_stones(g, if is_movers { board.mover } else { board.follower });
            Some(Board { mover, ..board }.convert(position.board().geometry).mover)
        })
    }

    /// Writes a certificate, a proof that an independent checker can verify. It uses one thread and the table, but no book.
    pub fn certify(&self, assignment: Assignment<'_>, budget: &Budget) -> Result<Totals, Failure> {
        self.warm(budget)?;
        self.table.write(self.layout, |table| {
            let shared = Shared { book: None, ..self.shared(table, Help::All, budget) };
            // Building it again shortens its lifetime to that of the table.
            let Assignment { items, given, megabytes, out, progress } = assignment;
            let assignment = Assignment { items, given, megabytes, out, progress };
            with_layout!(self.layout, g => self.cpu.run(Certifying { g, assignment, shared, budget }))
        })
    }
}
