//! All that a data set wants to know of one position.

use std::time::Duration;

use super::solver::Solver;
use crate::board::{Column, Position};
use crate::platform::Instant;
use crate::search::{Bounds, Budget, Goal};

/// What is asked of a position. By default, that is its exact score alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Request {
    pub(crate) goal: Goal,
    pub(crate) columns: bool,
    pub(crate) best_moves: bool,
}

impl Request {
    /// The score, as far as `goal` says.
    pub fn new(goal: Goal) -> Request {
        Request { goal, ..Request::default() }
    }

    /// Sets whether each column's score is wanted too.
    pub fn columns(self, columns: bool) -> Request {
        Request { columns, ..self }
    }

    /// Sets whether the best moves are wanted too: those that keep as much as the goal asks for.
    pub fn best_moves(self, best_moves: bool) -> Request {
        Request { best_moves, ..self }
    }
}

/// The answer to a [`Request`]. Where the budget ended first, it has what was proven.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Label {
    /// The bounds on the score.
    pub bounds: Bounds,
    /// If asked for, those of playing each column, from the left; none where it cannot be played.
    pub columns: Vec<Option<Bounds>>,
    /// The best moves from the left, if they were asked for and all were found.
    pub best_moves: Vec<Column>,
    /// Whether all that was asked for is known.
    pub is_complete: bool,
    /// The nodes that it took.
    pub nodes: u64,
    /// The time that it took.
    pub time: Duration,
}

impl Solver {
    /// Answers `request` for one position.
    pub fn label(&self, position: &Position, request: Request, budget: &Budget) -> Label {
        let began = Instant::now();
        let (prover, goal, start) = (self.on(position.size()), request.goal, budget.nodes());
        let columns =
            if request.columns { prover.columns(position, goal, budget) } else { Vec::new() };
        let by_columns = columns.iter().flatten().copied().reduce(Bounds::max);
        let bounds = match by_columns {
            Some(bounds) if bounds.meets(goal) => bounds,
            Some(bounds) => bounds.and(prover.known(position)),
            None => prover.narrow(position, goal, budget),
        };
        let best_moves = match request.best_moves && bounds.meets(goal) {
            true => prover.best_moves(position, bounds.lower, goal, budget).ok(),
            false => Some(Vec::new()),
        };
        let is_complete = best_moves.is_some()
            && columns.iter().flatten().chain([&bounds]).all(|bounds| bounds.meets(goal));
        let (best_moves, nodes) = (best_moves.unwrap_or_default(), budget.nodes() - start);
        Label { bounds, columns, best_moves, is_complete, nodes, time: began.elapsed() }
    }
}
