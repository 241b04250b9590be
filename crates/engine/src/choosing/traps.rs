//! Where no move wins: the one that leaves the opponent most ways to go wrong.

use quatre_board::{Column, Position};
use quatre_solver::{Budget, ExactSolver, Score, Stopped};

use super::root_proofs::RootProofs;

/// Returns a move that keeps the result of `best` and leaves the opponent the most mistakes, as far as the budget can tell.
pub fn most_troublesome(proofs: &mut RootProofs<'_>, best: Column, budget: &Budget) -> Column {
    let is_drawn = proofs.get(best).bounds.lower == Score::DRAW;
    let kept = if is_drawn { Score::DRAW } else { Score::new(1) };
    let mut choice = (best, 0);
    let others = proofs.columns().into_iter().filter(|&column| column != best);
    for column in std::iter::once(best).chain(others) {
        if is_drawn && proofs.reaches(column, Score::DRAW, budget) != Ok(true) {
            continue;
        }
        match mistakes(proofs.solver, &proofs.get(column).child, kept, budget) {
            Ok(count) if count > choice.1 => choice = (column, count),
            Ok(_) => (),
            Err(Stopped) => break,
        }
    }
    choice.0
}

/// Counts the moves that score less than `kept`. Obvious mistakes, which miss or allow a win in one, are not counted.
fn mistakes(
    solver: &ExactSolver,
    position: &Position,
    kept: Score,
    budget: &Budget,
) -> Result<usize, Stopped> {
    let mut count = 0;
    for (_, child) in position.children() {
        let is_plain = Score::at_sight(position).or(Score::at_sight(&child)).is_some();
        count += usize::from(!is_plain && !solver.move_reaches(&child, kept, budget)?);
    }
    Ok(count)
}
