//! Lets a player practise winning a won game, against a defence that varies.

use quatre_board::{Column, Position};
use quatre_engine::Solver;
use quatre_solver::{Budget, Goal, Score, Stopped};

use crate::Oversight;

/// In practice games, the computer picks at random among the moves that score at most this much below the best. One time in
/// `ODDS`, the margin is ignored. Apart from the best moves, a move that overlooks a simple tactic is never picked.
const MARGIN: i32 = 2;
const ODDS: u32 = 4;

/// The outcome of a move by a player who is practising how to win a won game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Practised {
    /// The move has won the game.
    Won,
    /// The move keeps the win, and the defender answers in this column.
    Kept(Column),
    /// The move gives the win away.
    Lost,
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
    let exact = solver.on(position.size());
    let defence = || -> Result<Column, Stopped> {
        let scores = exact.column_scores(position, budget)?;
        let (mut rng, best) =
            (fastrand::Rng::with_seed(seed), scores.iter().flatten().max().copied());
        let is_any = rng.u32(..ODDS) == 0;
        let is_fit = |&column: &Column| {
            let score: Option<Score> = scores[column.index()];
            let is_near =
                score.zip(best).is_some_and(|(score, best)| best.value() - score.value() <= MARGIN);
            score == best || (is_any || is_near) && Oversight::of(position, column).is_none()
        };
        let moves: Vec<Column> =
            position.children().map(|(column, _)| column).filter(is_fit).collect();
        Ok(moves[rng.u32(..moves.len() as u32) as usize])
    };
    match exact.narrow(position, Goal::Result, budget).sign()? {
        0.. => Some(Practised::Lost),
        _ if position.outcome().is_some() => Some(Practised::Won),
        _ => defence().ok().map(Practised::Kept),
    }
}
