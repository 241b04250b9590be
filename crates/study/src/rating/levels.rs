//! quatre's own playing levels, as the opponents of an engine that is being rated.

use std::hash::{DefaultHasher, Hash, Hasher};

use quatre_board::Game;
use quatre_engine::{Engine, Level, Limits};
use quatre_platform::Stop;
use quatre_referee::hosting::{Choice, Swap};
use quatre_referee::rating::Levels;

/// A level's node limit per move, about what it got on the clock when it was rated. Unlike a clock, it makes games repeatable.
const MIN_MAX_NODES: u64 = 500_000;
const SOLVER_NODES: u64 = 60_000;

pub struct Opponents {
    elo: [f64; Level::ELO.len()],
    seed: u64,
    /// Whether the levels must vary their play, because all games start from the same opening.
    variety: bool,
    stop: Stop,
}

impl Opponents {
    pub fn new(seed: u64, variety: bool, stop: &Stop) -> Opponents {
        Opponents { elo: Level::ELO.map(f64::from), seed, variety, stop: stop.clone() }
    }
}

impl Levels for Opponents {
    fn elo(&self) -> &[f64] {
        &self.elo
    }

    fn player(&self, index: usize, number: usize) -> impl FnMut(&Game, Swap) -> Choice {
        let (mut engine, level) =
            (Engine::with_table(2).expect("there is memory"), Level::new(index + 1));
        (engine.settings().level, engine.settings().variety) = (level, self.variety);
        let limits =
            Limits::new().nodes(if level == Level::PERFECT { SOLVER_NODES } else { MIN_MAX_NODES });
        move |game, swap| {
            let mut seed = DefaultHasher::new();
            (self.seed, number, game.moves().len()).hash(&mut seed);
            engine.set_seed(seed.finish());
            engine.solver_mut().clear();
            engine.settings().swap = swap == Swap::Open;
            let report = engine.search_with(&game.position(), &limits, &self.stop, &mut |_| ());
            let report = report.expect("the game is not over");
            if report.swaps { Choice::Swap } else { Choice::Column(report.best_move()) }
        }
    }
}
