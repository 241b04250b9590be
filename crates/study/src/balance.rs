//! Decides which openings give neither player an advantage.

use quatre_board::{Column, Position};
use quatre_engine::minimax::{Deepener, Evaluation};
use quatre_engine::{Solver, Value};
use quatre_solver::{Budget, Goal};

/// The most nodes that the solver spends on an opening.
const NODES: u64 = 2_000_000;
/// After this many openings in a row could not be solved, the solver gets no more nodes for later openings.
const PATIENCE: usize = 2;
/// An unsolved opening is balanced if Min-Max searches of these two depths average at most `LEVEL_POINTS` for either side.
const DEPTHS: [usize; 2] = [6, 7];
const LEVEL_POINTS: i32 = 25;

/// A filter for balanced openings. An opening is balanced if perfect play draws it or, where it is too hard to solve, if a short
/// Min-Max search finds it about even.
#[derive(Debug)]
pub struct Balance<'a> {
    solver: &'a Solver,
    misses: usize,
}

impl<'a> Balance<'a> {
    /// Creates a filter that solves the openings with `solver`.
    pub fn new(solver: &'a Solver) -> Balance<'a> {
        Balance { solver, misses: 0 }
    }

    /// Tells whether `position` is a proven draw or, if it is too hard to solve, looks about even.
    pub fn accepts(&mut self, position: &Position) -> bool {
        let budget = Budget::new().with_nodes(if self.misses < PATIENCE { NODES } else { 0 });
        let sign = self.solver.bounds(position, Goal::Result, &budget).sign();
        self.misses = if sign.is_some() && self.misses < PATIENCE { 0 } else { self.misses + 1 };
        sign.map_or_else(|| is_level(position), |sign| sign == 0)
    }
}

fn is_level(position: &Position) -> bool {
    let (moves, budget): (Vec<Column>, _) =
        (position.children().map(|(column, _)| column).collect(), Budget::new());
    let mut search = Deepener::new(position, Evaluation::Threats, &moves, 1, &budget);
    let points = DEPTHS.map(|depth| {
        while search.depth() < depth && search.deepen(&budget).is_ok() {}
        if let Value::Points(points) = search.lines()[0].value { Some(points) } else { None }
    });
    points.into_iter().sum::<Option<i32>>().is_some_and(|sum| sum.abs() <= 2 * LEVEL_POINTS)
}
