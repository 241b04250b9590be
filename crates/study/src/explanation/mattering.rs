//! Finds the winner's stones that a win depends on.

use quatre_board::{Column, Player, Position};
use quatre_solver::{Budget, ExactSolver, Score};

/// The node limit for each attempt to prove the win. At most `TRIES` attempts are made.
const NODES: u64 = 12_000;
const TRIES: usize = 5;
const MEGABYTES: usize = 4;

/// Returns the winner's stones in `position` that the solver's proof of the win needs. If that proof takes too long, the proof of
/// a later position on the best `line` is used.
pub fn stones(position: &Position, line: &[Column], winner: Player, budget: &Budget) -> u128 {
    // A fresh solver has no book. A book would give the score without the stones that it depends on.
    let Ok(exact) = ExactSolver::new(position.size(), MEGABYTES) else { return 0 };
    let needed = |plies: usize| {
        let at = position.after(&line[..plies]).expect("the line is legal");
        let beta = Score::new((at.mover() == winner).into());
        exact.needed_stones(&at, beta, &budget.part(NODES, None))
    };
    let stride = line.len().div_ceil(TRIES - 1).max(1);
    let mut tries = (0..line.len()).step_by(stride).chain([line.len()]);
    tries.find_map(needed).unwrap_or(0) & position.stones(winner)
}
