//! The order in which a score is narrowed down.

use crate::search::{Bounds, Goal, Score};

/// The next `beta` to ask for, unless `bounds` meet the goal.
///
/// A quick win is cheap to prove or refute, so that is asked first, for each player. Then comes the
/// result, and the score grows away from the draw: each proof reuses most of the one before.
pub fn next_question(Bounds { lower, upper }: Bounds, goal: Goal) -> Option<Score> {
    const QUICK_WIN: i32 = 9;
    let (lower, upper) = (lower.value(), upper.value());
    let questions: &[i32] = match goal {
        Goal::Result => &[1, 0],
        Goal::Exact if lower >= 1 => &[lower + 1],
        Goal::Exact if upper < 0 => &[upper],
        Goal::Exact => &[QUICK_WIN, 1 - QUICK_WIN, 1, 0],
    };
    questions.iter().find(|&&beta| lower < beta && beta <= upper).map(|&beta| Score::new(beta))
}
