//! Which openings give neither player the edge.

use quatre_board::{Column, Position};
use quatre_solver::{Budget, Goal};

use quatre_engine::Solver;
use quatre_engine::Value;
use quatre_engine::minimax::{Deepener, Evaluation};

/// The most nodes that the solver spends on an opening.
const NODES: u64 = 2_000_000;
/// After this many in a row that it could not solve, it is no longer asked.
const PATIENCE: usize = 2;
/// Then an opening is level when Min-Max of these two depths gives it at most so many points on average.
const DEPTHS: [usize; 2] = [6, 7];
const LEVEL_POINTS: i32 = 25;

/// A judge of openings: a balanced one is drawn by perfect play or, where that is out of reach, level
/// by the evaluation.
#[derive(Debug)]
pub struct Balance<'a> {
    solver: &'a Solver,
    misses: usize,
}

impl<'a> Balance<'a> {
    /// A judge that asks `solver`.
    pub fn new(solver: &'a Solver) -> Balance<'a> {
        Balance { solver, misses: 0 }
    }

    /// Whether `position` is balanced.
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
