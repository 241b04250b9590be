//! Distinct openings for matches.

use std::collections::HashSet;

use quatre_board::{Game, Outcome, Position, Size};
use quatre_solver::{Budget, Goal, Score};

use quatre_engine::Solver;

/// The search gives up after this many random games in a row that bring nothing new.
const PATIENCE: usize = 50_000;

/// Random openings, for as long as new ones turn up. No two reach the same position or its mirror
/// image, and none ends with a win in one.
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
    /// The openings of `plies` moves that follow from `seed`.
    pub fn new(size: Size, plies: usize, seed: u64) -> Openings {
        Openings { size, plies, rng: fastrand::Rng::with_seed(seed), seen: HashSet::new() }
    }

    /// Those of them that are proven, within `budget`, to end in `outcome` with perfect play.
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
