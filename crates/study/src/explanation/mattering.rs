//! The stones on which a win rests.

use quatre_board::{Column, Player, Position};
use quatre_solver::{Budget, ExactSolver, Score};

/// The nodes for each try at a proof, of which there are at most so many.
const NODES: u64 = 12_000;
const TRIES: usize = 5;
const MEGABYTES: usize = 4;

/// The stones of `position` that the solver's reason for the win needs. Where that proof is long, they are those of a
/// later position on the best `line`.
pub fn stones(position: &Position, line: &[Column], winner: Player, budget: &Budget) -> u128 {
    // A book knows no reasons.
    let Ok(exact) = ExactSolver::new(position.size(), MEGABYTES) else { return 0 };
    let needed = |plies: usize| {
        let at = super::after(*position, &line[..plies]);
        let beta = Score::new((at.mover() == winner).into());
        exact.needed_stones(&at, beta, &budget.part(NODES, None))
    };
    let stride = line.len().div_ceil(TRIES - 1).max(1);
    let mut tries = (0..line.len()).step_by(stride).chain([line.len()]);
    tries.find_map(needed).unwrap_or(0) & position.stones(winner)
}
