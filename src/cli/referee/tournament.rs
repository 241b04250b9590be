//! A match: its games in pairs, on several tables at once.

use std::convert::Infallible;
use std::time::Duration;

use quatre::records::GameRecord;
use quatre::study::audit;
use quatre::{Budget, Game, Outcome, Player, Pool, Size, Solver, Stop};

use super::contestant::{Contestant, Entrant, Fault};
use super::game::play;
use super::process::Process;

/// The plan of a match.
pub struct Match<'a> {
    /// The two engines. The first is red in the first game of each pair.
    pub entrants: [Entrant; 2],
    /// The board.
    pub size: Size,
    /// At least one. Each starts a pair of games, and they are used again when they run out.
    pub openings: Vec<Game>,
    /// How many games are played.
    pub games: usize,
    /// How many at once.
    pub concurrency: usize,
    /// How late a move may be.
    pub margin: Duration,
    /// How long any answer may take when no clock says.
    pub patience: Duration,
    /// The solver that judges the moves, and the most nodes that it spends on a position.
    pub judge: Option<(&'a Solver, u64)>,
}

/// A finished game.
pub struct Played {
    /// The colour of the first engine.
    pub first: Player,
    /// The result, by the rules or by forfeit.
    pub outcome: Outcome,
    /// All that is kept of it.
    pub record: GameRecord,
}

type Seats<'a> = [Option<Contestant<'a>>; 2];

impl Match<'_> {
    /// Starts each program once, so that a mistyped command is an error rather than a lost match.
    pub fn check(&self) -> Result<(), String> {
        self.entrants.iter().try_for_each(|Entrant { program, arguments, .. }| {
            let started = Process::spawn(program, arguments);
            started.map(drop).map_err(|error| format!("cannot start {program}: {error}"))
        })
    }

    /// Plays the games, and hands each to `finished` as it ends. `stop` abandons the others.
    pub fn run(&self, stop: &Stop, mut finished: impl FnMut(Played)) {
        let indices = (0..self.games).take_while(|_| !stop.is_raised());
        let pool = Pool::new(self.concurrency.min(self.games)).unordered();
        let Ok(()) = pool.run(
            indices,
            || [None, None],
            |seats, index| self.game(index, seats, stop),
            |played| {
                played.flatten().map(&mut finished);
                Ok::<_, Infallible>(())
            },
        );
    }

    /// Plays one game, unless the match is stopped.
    fn game<'a>(&'a self, index: usize, seats: &mut Seats<'a>, stop: &'a Stop) -> Option<Played> {
        let opening = &self.openings[index / 2 % self.openings.len()];
        let (mut game, engines) = (opening.clone(), [index % 2, 1 - index % 2]);
        let result = self.seat(engines, seats, stop).and_then(|()| {
            let player = |engine: usize| {
                (&self.entrants[engine], seats[engine].as_ref().expect("it is seated"))
            };
            play(&mut game, engines.map(player), self.margin)
        });
        let (outcome, forfeit) = match result {
            Ok(outcome) => (outcome, None),
            Err((_, Fault::Stopped)) => return None,
            Err((loser, Fault::Forfeit(ending, detail))) => {
                seats[engines[loser as usize]] = None;
                (Outcome::Win(loser.opponent()), Some((ending, detail)))
            }
        };
        let skipped = opening.moves().len();
        let names = engines.map(|engine| self.entrants[engine].name.as_str());
        let mut record = GameRecord::new(index + 1, names, &game, skipped, outcome, forfeit);
        // This table's engines are idle meanwhile, so no clock suffers.
        let budget = Budget::new().with_stop(stop);
        record.audit =
            self.judge.map(|(solver, nodes)| audit(solver, &game, skipped, nodes, &budget));
        Some(Played { first: [Player::Red, Player::Yellow][index % 2], outcome, record })
    }

    /// Makes red's and yellow's engine ready for a game, and starts any that is not running.
    fn seat<'a>(
        &'a self,
        engines: [usize; 2],
        seats: &mut Seats<'a>,
        stop: &'a Stop,
    ) -> Result<(), (Player, Fault)> {
        for (player, engine) in [Player::Red, Player::Yellow].into_iter().zip(engines) {
            let start =
                || Contestant::start(&self.entrants[engine], self.size, self.patience, stop);
            let contestant =
                seats[engine].take().map_or_else(start, Ok).map_err(|fault| (player, fault))?;
            seats[engine].insert(contestant).new_game().map_err(|fault| (player, fault))?;
        }
        Ok(())
    }
}
