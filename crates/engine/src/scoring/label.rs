//! Labelling one position with its score, the scores of its columns, and its best moves.

use std::time::Duration;

use quatre_board::{Column, Position};
use quatre_platform::Instant;
use quatre_solver::{Bounds, Budget, Goal, Source};

use super::solver::Solver;

/// What [`Solver::label`] should find out about a position. By default, it finds only the exact score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Request {
    #[doc(hidden)]
    pub goal: Goal,
    #[doc(hidden)]
    pub columns: bool,
    best_moves: bool,
}

impl Request {
    /// Creates a request for the exact score or only the result, as `goal` says.
    pub fn new(goal: Goal) -> Request {
        Request { goal, ..Request::default() }
    }

    /// Sets whether each column's score is wanted too.
    pub fn columns(self, columns: bool) -> Request {
        Request { columns, ..self }
    }

    /// Sets whether the best moves are wanted too: all moves that keep the exact score or the result, as the goal says.
    #[doc(hidden)]
    pub fn best_moves(self, best_moves: bool) -> Request {
        Request { best_moves, ..self }
    }
}

/// The answer to a [`Request`]. If the budget ended first, it holds what was proven until then.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Label {
    /// The proven bounds on the position's score.
    pub bounds: Bounds,
    /// The bounds on playing each column from the left, if they were requested. A column that cannot be played has `None`.
    pub columns: Vec<Option<Bounds>>,
    /// The best moves from the left, if they were asked for and all were found.
    pub best_moves: Vec<Column>,
    /// Whether all that was asked for is known.
    pub is_complete: bool,
    /// Whether only the result was asked for.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) is_weak: bool,
    /// The source of the answer, such as a book, if no search was needed.
    #[cfg_attr(feature = "serde", serde(default))]
    pub source: Option<Source>,
    /// The number of positions that were searched for this label.
    pub nodes: u64,
    /// The time that the search for this label took.
    pub time: Duration,
}

impl Label {
    /// Returns the proven score of the position, or of playing `column`. If only the result was requested, it is 1, 0 or -1.
    pub fn score(&self, column: Option<Column>) -> Option<i32> {
        let bounds = column.map_or(Some(self.bounds), |column| self.of(column))?;
        if self.is_weak { bounds.sign() } else { bounds.exact().map(|score| score.value()) }
    }

    /// Tells whether `column` is proven to keep the position's score. The request must have asked for the columns.
    pub fn is_best(&self, column: Column) -> bool {
        let most = self.bounds.upper.value();
        self.score(Some(column)) == Some(if self.is_weak { most.signum() } else { most })
    }

    /// Tells whether `column` is proven to keep the position's result. The request must have asked for the columns.
    pub fn keeps_result(&self, column: Column) -> bool {
        self.of(column)
            .and_then(Bounds::sign)
            .is_some_and(|sign| sign == self.bounds.upper.value().signum())
    }

    fn of(&self, column: Column) -> Option<Bounds> {
        *self.columns.get(column.index())?
    }
}

impl Solver {
    /// Finds what `request` asks about one position, as far as `budget` allows.
    pub fn label(&self, position: &Position, request: Request, budget: &Budget) -> Label {
        let began = Instant::now();
        let (exact, goal, start) = (self.on(position.size()), request.goal, budget.nodes());
        let columns =
            if request.columns { exact.columns(position, goal, budget) } else { Vec::new() };
        let by_columns = columns.iter().flatten().copied().reduce(Bounds::max);
        let bounds = match by_columns {
            Some(bounds) if bounds.meets(goal) => bounds,
            Some(bounds) => exact.both(exact.known(position), bounds),
            None => exact.narrow(position, goal, budget),
        };
        let is_exact =
            |column: &Option<Bounds>| column.is_none_or(|bounds| bounds.meets(Goal::Exact));
        let best_moves = match request.best_moves && bounds.meets(goal) {
            true if goal == Goal::Exact && request.columns && columns.iter().all(is_exact) => Some(
                position
                    .size()
                    .columns()
                    .filter(|column| columns[column.index()] == Some(bounds))
                    .collect(),
            ),
            true => exact.best_moves(position, bounds.lower, goal, budget).ok(),
            false => Some(Vec::new()),
        };
        let is_complete = best_moves.is_some()
            && columns.iter().flatten().chain([&bounds]).all(|bounds| bounds.meets(goal));
        let (best_moves, nodes) = (best_moves.unwrap_or_default(), budget.nodes() - start);
        let source = exact.source(position, goal);
        Label {
            bounds,
            columns,
            best_moves,
            is_complete,
            is_weak: goal == Goal::Result,
            source,
            nodes,
            time: began.elapsed(),
        }
    }
}
