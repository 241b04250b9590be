//! The order in which the positions of a game are solved, for audits and reviews.

use quatre_solver::Budget;

/// Solves the `steps` of a game from the last one back, with at most `nodes` nodes of `budget` for each, until `solve` fails.
/// Late positions are the easiest and fill the transposition table for earlier ones, which only get harder after a failure.
pub fn solve_backwards<T, U>(
    steps: impl DoubleEndedIterator<Item = T>,
    nodes: u64,
    budget: &Budget,
    solve: impl Fn(T, &Budget) -> Option<U>,
) -> impl Iterator<Item = U> {
    steps.rev().map_while(move |step| solve(step, &budget.part(nodes, None)))
}
