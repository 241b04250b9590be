//! Winning a won game, against a defence that varies.

use quatre_board::{Column, Position};
use quatre_solver::{Budget, Goal, Score, Stopped};

use crate::Oversight;
use quatre_engine::Solver;

/// The defence is any that scores at most this much under the longest or, one time in so many, any without an oversight.
const MARGIN: i32 = 2;
const ODDS: u32 = 4;

/// What comes of a move in practice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Practised {
    /// It has won the game.
    Won,
    /// It keeps the win, and this is the defender's answer.
    Kept(Column),
    /// It gives the win away.
    Lost,
}

/// Judges the move that has led to `position`, and defends by `seed`. There is no answer if the budget ends first.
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
