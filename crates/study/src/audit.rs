//! Counts how many of a game's moves were perfect, for the report on a match.

use quatre_board::{Game, Position};
use quatre_engine::Solver;
use quatre_referee::records::{Audit, Tally, phase};
use quatre_solver::Budget;

use crate::backwards::solve_backwards;

/// Counts the best and the result-keeping moves of `game`, apart from the first `skipped` moves. The audit goes from the last
/// move back, and stops at the first position that needs more than `nodes` nodes or exhausts `budget`.
pub fn audit(solver: &Solver, game: &Game, skipped: usize, nodes: u64, budget: &Budget) -> Audit {
    let solver = solver.on(game.size());
    let positions: Vec<Position> = game.positions().skip(skipped).collect();
    let solve = |at: &Position, budget: &Budget| Some((*at, solver.score(at, budget).ok()?));
    let solved: Vec<_> = solve_backwards(positions.iter(), nodes, budget, solve).collect();
    let opening = solved.get(positions.len().saturating_sub(1));
    let mut audit = Audit {
        opening_for_red: opening.map(|(position, score)| score.for_red(position)),
        ..Audit::default()
    };
    for (&(_, after), &(position, before)) in solved.iter().zip(solved.iter().skip(1)) {
        let keeps = (-after).outcome(&position) == before.outcome(&position);
        let tally = Tally::of_move(-after == before, keeps);
        audit.moves[position.mover() as usize] += tally;
        audit.phases[position.mover() as usize][phase(&position)] += tally;
        audit.thrown_on = audit.thrown_on.or((!keeps).then_some(position.plies() + 1));
    }
    audit
}
