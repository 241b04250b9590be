//! Lets a player practise keeping the result of a position, against a defence that varies.

use quatre_board::{Column, Outcome, Position};
use quatre_engine::Solver;
use quatre_solver::{Budget, Goal, Score};

use crate::Oversight;

/// In practice games, the computer picks at random among the moves that score at most this much below the best. One time in
/// `ODDS`, the margin is ignored. It never picks a move that worsens its result, nor one that overlooks a simple tactic unless that
/// is a best move.
const MARGIN: i32 = 2;
const ODDS: u32 = 4;

/// The outcome of a move in a practice game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Practised {
    /// The move has won the game.
    Won,
    /// The move has filled the board, in a game that was a draw.
    Drawn,
    /// The move keeps the result, and the opponent answers in this column.
    Kept(Column),
    /// The move gives the win or the draw away.
    Lost,
}

impl Practised {
    /// Judges whether playing `column` keeps the result of `position` and, if so, picks the opponent's answer using the random
    /// `seed`. Returns `None` if the move is illegal, or if the budget ends first.
    pub fn of(
        solver: &Solver,
        position: &Position,
        column: Column,
        seed: u64,
        budget: &Budget,
    ) -> Option<Practised> {
        let result = solver.bounds(position, Goal::Result, budget).sign()?;
        judged(solver, &position.play(column).ok()?, result, seed, budget)
    }
}

/// Judges whether the move that led to `position` kept the player's win and, if so, picks the defender's answer using the random
/// `seed`. Returns `None` if the budget ends first.
///
/// ```
/// use quatre::study::{Practised, practise};
/// use quatre::{Budget, Solver};
///
/// let after = |moves: &str| practise(&Solver::new(), &moves.parse().unwrap(), 1, &Budget::new());
/// assert!(matches!([after("4"), after("3")], [Some(Practised::Kept(_)), Some(Practised::Lost)]));
/// ```
pub fn practise(
    solver: &Solver,
    position: &Position,
    seed: u64,
    budget: &Budget,
) -> Option<Practised> {
    judged(solver, position, 1, seed, budget)
}

/// Judges the move that led to `position` against the sign of the `result` that the player had before it.
fn judged(
    solver: &Solver,
    position: &Position,
    result: i32,
    seed: u64,
    budget: &Budget,
) -> Option<Practised> {
    Some(match position.outcome() {
        _ if -solver.bounds(position, Goal::Result, budget).sign()? < result => Practised::Lost,
        Some(Outcome::Draw) => Practised::Drawn,
        Some(Outcome::Win(_)) => Practised::Won,
        None => Practised::Kept(defence(solver, position, seed, budget)?),
    })
}

/// Picks the computer's move in a practice game, using the random `seed`. Returns `None` if the game is over, or if the budget ends
/// first.
pub fn defence(solver: &Solver, position: &Position, seed: u64, budget: &Budget) -> Option<Column> {
    let scores = solver.on(position.size()).column_scores(position, budget).ok()?;
    let (mut rng, best) = (fastrand::Rng::with_seed(seed), scores.iter().flatten().max()?.value());
    let margin = if rng.u32(..ODDS) == 0 { i32::MAX } else { MARGIN };
    let is_fit = |&column: &Column| {
        scores[column.index()].map(Score::value).is_some_and(|score| {
            let is_near = best - score <= margin && score.signum() == best.signum();
            score == best || is_near && Oversight::of(position, column).is_none()
        })
    };
    let moves: Vec<Column> = position.children().map(|(column, _)| column).filter(is_fit).collect();
    Some(moves[rng.u32(..moves.len() as u32) as usize])
}
