//! Distinct openings for matches.

use std::collections::HashSet;

use crate::board::{Game, Outcome, Position};
use crate::search::{Budget, Score};
use crate::solver::{Goal, Solver};

/// The search gives up after this many random games in a row that bring nothing new.
const PATIENCE: usize = 50_000;

/// Which openings are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// Their length.
    pub plies: usize,
    /// Their exact result, if it matters.
    pub outcome: Option<Outcome>,
    /// The seed of their random moves.
    pub seed: u64,
}

/// Random openings on the solver's board. No two reach the same position or its mirror image, and
/// none ends with a win in one.
pub fn openings<'a>(
    solver: &'a Solver,
    wanted: Wanted,
    budget: &'a Budget,
) -> impl Iterator<Item = Game> + 'a {
    let (mut rng, mut seen) = (fastrand::Rng::with_seed(wanted.seed), HashSet::new());
    let mut unseen = move || {
        let game = random_game(Position::new(solver.size()), wanted.plies, &mut rng)?;
        seen.insert(game.position().key()).then_some(game)
    };
    let has_result = move |game: &Game| {
        wanted.outcome.is_none_or(|outcome| {
            let bounds = solver.solve(&game.position(), Goal::Result, budget, &mut |_| ());
            bounds.is_ok_and(|bounds| bounds.lower.outcome(&game.position()) == outcome)
        })
    };
    std::iter::from_fn(move || (0..PATIENCE).find_map(|_| unseen())).filter(has_result)
}

/// `plies` random moves, none of which allows a win in one, unless it comes to a dead end.
fn random_game(start: Position, plies: usize, rng: &mut fastrand::Rng) -> Option<Game> {
    let mut game = Game::new(start);
    for _ in 0..plies {
        let quiet =
            game.position().children().filter(|(_, child)| Score::at_sight(child).is_none());
        game.play(rng.choice(quiet.collect::<Vec<_>>())?.0).ok()?;
    }
    Some(game)
}
