//! The search that has a move ready while the solver has none: the network's, or Min-Max.

use quatre_board::{Column, Position};
use quatre_solver::{Bounds, Budget, Score};

use crate::minimax::Deepener;
use crate::playing::Explorer;
use crate::values::Line;

/// The playouts of the network search's first step. Each later step doubles the total, but adds at most [`MOST_PLAYOUTS`].
const FIRST_PLAYOUTS: u64 = 32;
const MOST_PLAYOUTS: u64 = 1 << 18;
/// Min-Max searches about this many nodes in the time of one playout.
const PLAYOUT_COST: u64 = 16;
/// The most nodes that Min-Max gets for estimating the moves, once the solver is expected to finish soon.
const LAST_NODES: u64 = 1 << 22;

/// A search that estimates the moves, so that one is ready if the solver runs out of time.
pub enum Estimator<'a> {
    MinMax(Deepener),
    Network {
        search: Box<Explorer<'a>>,
        /// The number of playouts that the search has been given so far.
        given: u64,
        /// Whether more playouts could change the estimates.
        is_open: bool,
    },
}

impl<'a> From<Explorer<'a>> for Estimator<'a> {
    fn from(explorer: Explorer<'a>) -> Estimator<'a> {
        Estimator::Network { search: Box::new(explorer), given: 0, is_open: true }
    }
}

impl Estimator<'_> {
    /// Returns how many plies the search has looked ahead along its best line.
    pub fn depth(&self) -> usize {
        match self {
            Estimator::MinMax(search) => search.depth(),
            Estimator::Network { search, .. } => search.depth(),
        }
    }

    /// Returns how much work the estimates deserve while the solver, which is expected to finish soon, gets `work` nodes.
    pub fn useful(&self, work: u64) -> u64 {
        match self {
            Estimator::MinMax(_) => work.min(LAST_NODES),
            Estimator::Network { .. } => work.saturating_mul(4),
        }
    }

    /// Searches the `wanted` moves one step further, and returns the work in Min-Max nodes. Returns `None` if nothing is left to
    /// search, or if the budget ends first.
    pub fn deepen(&mut self, wanted: &[Column], budget: &Budget) -> Option<u64> {
        budget.grant().ok()?;
        match self {
            Estimator::MinMax(search) if !search.is_complete() => {
                search.deepen_among(budget, wanted).ok().map(|()| budget.nodes())
            }
            Estimator::Network { search, given, is_open: is_open @ true } => {
                let playouts = (*given).clamp(FIRST_PLAYOUTS, MOST_PLAYOUTS);
                (*given, *is_open) = (*given + playouts, search.explore(playouts, wanted, budget));
                Some(playouts * PLAYOUT_COST / (budget.helpers() as u64 + 1) + 1)
            }
            _ => None,
        }
    }

    /// Returns the moves, the best first.
    pub fn order(&self) -> Vec<Column> {
        match self {
            Estimator::MinMax(search) => search.order().collect(),
            Estimator::Network { search, .. } => {
                search.moves().iter().map(|found| found.column).collect()
            }
        }
    }

    /// Returns the expected sequence of moves that begins with `column`, if that move was searched.
    pub fn line(&self, column: Column) -> Option<Line> {
        match self {
            Estimator::MinMax(search) => search.all_lines().find(|line| line.moves[0] == column),
            Estimator::Network { search, .. } => Some(search.line(column)),
        }
    }

    /// Passes the solver's bounds on a move to the network search. Min-Max cannot use them.
    pub fn learn(&self, column: Column, bounds: Bounds) {
        if let Estimator::Network { search, .. } = self {
            search.learn(column, bounds);
        }
    }

    /// Returns the bounds that this search has proven on each move. Min-Max has exact values only for the best `lines` moves.
    pub fn proofs(&self, position: &Position, lines: usize) -> Vec<(Column, Bounds)> {
        match self {
            Estimator::MinMax(search) => {
                let proof = |(place, line): (usize, Line)| {
                    let upper = line.value.score(position)?;
                    let lower = if place < lines {
                        upper
                    } else {
                        -Score::win_leaving(position.size().cells())
                    };
                    Some((line.moves[0], Bounds { lower, upper }))
                };
                search.all_lines().enumerate().filter_map(proof).collect()
            }
            Estimator::Network { search, .. } => {
                search.moves().iter().map(|m| (m.column, m.found.bounds)).collect()
            }
        }
    }
}
