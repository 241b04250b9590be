//! Distinct openings for matches.

use std::collections::HashSet;

use quatre_board::{Game, Outcome, Position, Size};
use quatre_engine::Solver;
use quatre_platform::Draws;
use quatre_solver::{Budget, Goal, Score};

/// The search for openings gives up after this many random games in a row bring no new opening.
const PATIENCE: usize = 50_000;

/// An iterator of random openings, which ends when no new ones turn up. No two openings reach the same position or its mirror
/// image, and none leaves a win in one.
///
/// ```
/// # use quatre::{Size, study::Openings};
/// assert_eq!(Openings::new(Size::STANDARD, 1, 0).count(), 4);
/// ```
#[derive(Clone, Debug)]
pub struct Openings {
    size: Size,
    plies: usize,
    rng: fastrand::Rng,
    seen: HashSet<u128>,
}

impl Openings {
    /// Creates an iterator of openings of `plies` moves. The same `seed` gives the same openings.
    pub fn new(size: Size, plies: usize, seed: u64) -> Openings {
        Openings { size, plies, rng: fastrand::Rng::with_seed(seed), seen: HashSet::new() }
    }

    /// Keeps only the openings that are proven, within `budget`, to end in `outcome` with perfect play.
    pub fn ending_in(
        self,
        outcome: Outcome,
        solver: &Solver,
        budget: &Budget,
    ) -> impl Iterator<Item = Game> {
        self.take_while(|_| budget.grant().is_ok()).filter(move |game| {
            let bounds = solver.bounds(&game.position(), Goal::Result, budget);
            bounds.meets(Goal::Result) && bounds.lower.outcome(&game.position()) == outcome
        })
    }
}

impl Iterator for Openings {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        (0..PATIENCE).find_map(|_| {
            let game = random_game(Position::new(self.size), self.plies, &mut self.rng)?;
            self.seen.insert(game.position().key()).then_some(game)
        })
    }
}

/// Plays `plies` random moves that allow no win in one. Returns `None` if a position has no such move.
fn random_game(start: Position, plies: usize, rng: &mut fastrand::Rng) -> Option<Game> {
    let mut game = Game::new(start);
    for _ in 0..plies {
        let quiet =
            game.position().children().filter(|(_, child)| Score::at_sight(child).is_none());
        game.play(rng.pick(quiet.collect::<Vec<_>>())?.0).ok()?;
    }
    Some(game)
}
