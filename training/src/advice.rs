//! Measures an adviser's network by the nodes that the solver takes with it.

use quatre_board::Size;
use quatre_engine::playing::{Network, advised_by};
use quatre_solver::{Budget, ExactSolver, Goal};

use crate::games::game;
use crate::tune::{SEED, mean};

/// The test positions: each board's width and height, and the plies that are played on it.
const SETS: [[usize; 3]; 8] =
    [[8, 7, 12], [9, 6, 12], [9, 7, 18], [8, 8, 18], [8, 6, 7], [7, 8, 9], [10, 5, 10], [7, 9, 14]];
const EACH: usize = 16;
/// A position is used only if the plain search takes more nodes than this for its result.
const LEAST_NODES: u64 = 30_000;
/// The search of one position ends after this many nodes.
const MOST_NODES: u64 = 500_000;

/// Prints the geometric mean of the nodes that the results of seeded positions take, with the network in the file `weights`.
pub fn measure(weights: &str) -> anyhow::Result<()> {
    let network = Box::leak(Box::new(Network::new(crate::weights::rows(weights)?)));
    let mut counts = Vec::new();
    for [width, height, plies] in SETS {
        let (size, mut rng) = (Size::new(width, height, 4)?, fastrand::Rng::with_seed(SEED));
        let (mut plain, mut advised) =
            (ExactSolver::new(size, 2)?, advised_by(network, ExactSolver::new(size, 16)?));
        let nodes = |solver: &mut ExactSolver, position, most| {
            let budget = Budget::new().with_nodes(most);
            solver.clear();
            solver.narrow(&position, Goal::Result, &budget);
            budget.nodes()
        };
        let positions = (0..).filter_map(|_| game(size, plies, [0.5; 2], &mut rng).pop());
        let costly =
            positions.filter(|&position| nodes(&mut plain, position, LEAST_NODES) >= LEAST_NODES);
        counts.extend(
            costly.take(EACH).map(|position| nodes(&mut advised, position, MOST_NODES) as f64),
        );
    }
    println!("{:.0}", mean(counts.into_iter()));
    Ok(())
}
