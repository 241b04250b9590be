//! The state of a proving search, and the lines that it reports: what is proven, and else what is estimated.

use std::cmp::Reverse;

use quatre_board::{Column, Position};
use quatre_platform::Instant;
use quatre_solver::{Bounds, Budget, Score};

use super::clock::Deadlines;
use super::estimator::Estimator;
use super::report::Reporter;
use super::root_proofs::{Candidate, RootProofs};
use crate::values::{Line, Value};

/// The nodes that the solver may spend on finding the best line to report after a move whose score is proven.
const LINE_NODES: u64 = 1000;
/// The nodes that it may spend on that if the line is wanted to the end of the game.
const WHOLE_LINE_NODES: u64 = 1 << 20;
/// The nodes for a second attempt to find the best line after a drawing move, if the first found not even a reply.
const REPLY_NODES: u64 = 20_000;

/// A search for the best move in which the exact solver and an estimator take turns.
pub struct ProvingSearch<'a> {
    pub position: Position,
    pub proofs: RootProofs<'a>,
    pub estimator: Estimator<'a>,
    /// The number of best moves to report, each with its expected continuation.
    pub lines: usize,
    pub traps: bool,
    pub whole_lines: bool,
    /// Whether time or nodes end the search.
    pub is_limited: bool,
    /// The search ends once no move can reach this score.
    pub mate: Option<Score>,
    pub deadlines: Deadlines,
    pub reporter: Reporter<'a>,
}

impl ProvingSearch<'_> {
    pub(super) fn part(&self, nodes: u64, deadline: Option<Instant>) -> Budget {
        self.reporter.budget.part(nodes, deadline)
    }

    /// Returns all moves, with the best by the estimate first.
    pub(super) fn order(&self) -> Vec<Column> {
        let (mut order, estimated) = (self.proofs.columns(), self.estimator.order());
        order.sort_by_cached_key(|&column| estimated.iter().take_while(|&&c| c != column).count());
        order
    }

    /// Returns the bounds to report with the move in `column`. If several moves are reported, they are that move's own. If only
    /// one is, they are the position's, in which another move may turn out better.
    pub(super) fn claimed(&self, column: Column) -> Bounds {
        if self.lines == 1 { self.proofs.best() } else { self.proofs.get(column).bounds }
    }

    pub(super) fn is_drawn(&self) -> bool {
        self.proofs.best().sign() == Some(0)
    }

    /// Returns the best lines to report if the search ended now, in the order of the values that they show.
    pub(super) fn unfinished(&self) -> Vec<Line> {
        let mut order = self.order();
        order.sort_by_cached_key(|&column| {
            let bounds = self.proofs.get(column).bounds;
            // Among lost moves, prefer the one that may hold out longest.
            let is_playable = self.proofs.is_playable(column);
            Reverse((is_playable, bounds.lower > Score::DRAW, bounds.upper.min(Score::DRAW)))
        });
        let line = |&column| {
            let line =
                self.estimator.line(column).unwrap_or(Line::new(Value::Points(0), vec![column]));
            let own = self.proofs.get(column).bounds;
            match (Value::proven(self.claimed(column), &self.position), line.value) {
                (Some(value), _) => Line::new(value, line.moves),
                // An estimate is clamped, so that it does not contradict what is proven.
                (None, Value::Points(points)) if own.lower >= Score::DRAW => {
                    let chances = line.chances.map(|chances| chances.without_loss());
                    Line { value: Value::Points(points.max(0)), chances, ..line }
                }
                (None, Value::Points(points)) if own.upper <= Score::DRAW => {
                    let chances = line.chances.map(|chances| -(-chances).without_loss());
                    Line { value: Value::Points(points.min(0)), chances, ..line }
                }
                (None, Value::Points(_)) => line,
                (None, _) => Line::new(Value::Points(0), line.moves),
            }
        };
        let mut lines: Vec<Line> = order.iter().take(self.lines).map(line).collect();
        lines.sort_by_key(|line| match line.value {
            Value::Win(plies) | Value::WinWithin(plies) => (-1, plies as i32),
            Value::Points(points) => (0, -points),
            Value::Draw => (0, 0),
            Value::Loss(plies) | Value::LossWithin(plies) => (1, -(plies as i32)),
        });
        lines
    }

    /// Returns the best line that begins with `column`, if that move's result is proven.
    pub(super) fn proven(&self, column: Column) -> Option<Line> {
        let Candidate { child, bounds, .. } = self.proofs.get(column);
        let is_in_book = self.reporter.budget.nodes() <= self.proofs.candidates.len() as u64;
        let rest = |nodes: u64| {
            let part = self.part(nodes, self.deadlines.soft).with_threads(1);
            let Some(score) = bounds.exact() else { return Vec::new() };
            self.proofs.solver.best_line(child, -score, &part)
        };
        let usual = if is_in_book { 0 } else { LINE_NODES };
        let rest = match rest(if self.whole_lines { WHOLE_LINE_NODES } else { usual }) {
            none if none.is_empty() && bounds.sign() == Some(0) => rest(REPLY_NODES),
            rest => rest,
        };
        let value = Value::proven(self.claimed(column), &self.position)?;
        Some(Line::new(value, [vec![column], rest].concat()))
    }
}
