//! The search that has a move ready while the solver has none: the network's, or Min-Max.

use quatre_board::{Column, Position};
use quatre_solver::{Bounds, Budget, Score};

use crate::minimax::Deepener;
use crate::playing::Explorer;
use crate::values::Line;

/// The playouts of the first step. Each later one adds as many as there have been, up to the most.
const FIRST_PLAYOUTS: u64 = 32;
const MOST_PLAYOUTS: u64 = 1 << 18;
/// Min-Max searches about this many nodes in the time of one playout.
const PLAYOUT_COST: u64 = 16;
/// Min-Max gets no more nodes than this once a proof is in sight.
const LAST_NODES: u64 = 1 << 22;

/// One such search.
pub enum Estimator<'a> {
    MinMax(Deepener),
    Network {
        search: Box<Explorer<'a>>,
        /// The playouts that it has been given.
        given: u64,
        /// Whether more would find anything.
        is_open: bool,
    },
}

impl<'a> From<Explorer<'a>> for Estimator<'a> {
    fn from(explorer: Explorer<'a>) -> Estimator<'a> {
        Estimator::Network { search: Box::new(explorer), given: 0, is_open: true }
    }
}

impl Estimator<'_> {
    /// How many plies it has looked ahead, along its best line.
    pub fn depth(&self) -> usize {
        match self {
            Estimator::MinMax(search) => search.depth(),
            Estimator::Network { search, .. } => search.depth(),
        }
    }

    /// The work that is of use, of `work`, once a proof is in sight.
    pub fn useful(&self, work: u64) -> u64 {
        match self {
            Estimator::MinMax(_) => work.min(LAST_NODES),
            Estimator::Network { .. } => work.saturating_mul(4),
        }
    }

    /// Takes one more step among the `wanted` moves, if there is one and it ends within `budget`. Returns its
    /// work, in nodes of Min-Max.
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

    /// The moves, the best first.
    pub fn order(&self) -> Vec<Column> {
        match self {
            Estimator::MinMax(search) => search.order().collect(),
            Estimator::Network { search, .. } => {
                search.moves().iter().map(|found| found.column).collect()
            }
        }
    }

    /// The line of a move, if it has one.
    pub fn line(&self, column: Column) -> Option<Line> {
        match self {
            Estimator::MinMax(search) => search.all_lines().find(|line| line.moves[0] == column),
            Estimator::Network { search, .. } => Some(search.line(column)),
        }
    }

    /// Takes in what is proven of a move, if it can use that.
    pub fn learn(&self, column: Column, bounds: Bounds) {
        if let Estimator::Network { search, .. } = self {
            search.learn(column, bounds);
        }
    }

    /// What it has proven of the moves from `position`, of which it was to find the best `lines`.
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
