//! What a search has found.

use std::time::{Duration, Instant};

use crate::board::Column;
use crate::search::{Budget, Line, Value};

/// What a search has found so far, or in the end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How many plies ahead it has looked.
    pub depth: usize,
    /// The positions that it has searched.
    pub nodes: u64,
    /// How long it has taken.
    pub time: Duration,
    /// The best line, and then any others that were asked for.
    pub lines: Vec<Line>,
}

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Column {
        self.lines[0].moves[0]
    }

    /// What that move is worth.
    pub fn value(&self) -> Value {
        self.lines[0].value
    }
}

/// Stamps a search's findings with its cost, and passes them on.
pub struct Reporter<'a> {
    pub start: Instant,
    pub budget: &'a Budget,
    pub progress: &'a mut dyn FnMut(&Report),
}

impl Reporter<'_> {
    /// Reports `lines`.
    pub fn send(&mut self, depth: usize, lines: Vec<Line>) -> Report {
        self.send_with(0, depth, lines)
    }

    /// Reports `lines`, when `unrecorded` nodes are not yet in the budget.
    pub fn send_with(&mut self, unrecorded: u64, depth: usize, lines: Vec<Line>) -> Report {
        let nodes = self.budget.nodes() + unrecorded;
        let report = Report { depth, nodes, time: self.start.elapsed(), lines };
        (self.progress)(&report);
        report
    }
}
