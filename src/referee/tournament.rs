//! A match: its games in pairs, on several tables at once.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Duration;

use super::contestant::{Contestant, Entrant, Fault};
use super::game::play;
use super::process::Process;
use crate::board::notation::{Notation, fen};
use crate::board::{Game, Outcome, Player, Size};
use crate::records::{Ending, GameRecord};
use crate::search::{Budget, Stop};
use crate::solver::Solver;
use crate::study::audit;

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
    pub fn run(&self, stop: &Stop, finished: impl FnMut(Played)) {
        let (next, (send, played)) = (&AtomicUsize::new(0), mpsc::channel());
        std::thread::scope(|scope| {
            for send in vec![send; self.concurrency.min(self.games)] {
                scope.spawn(move || {
                    let mut seats = [None, None];
                    let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                    let indices =
                        indices.take_while(|&index| index < self.games && !stop.is_raised());
                    let games = indices.map_while(|index| self.game(index, &mut seats, stop));
                    games.for_each(|game| drop(send.send(game)));
                });
            }
            played.into_iter().for_each(finished);
        });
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
        let (outcome, reason, detail) = match result {
            Ok(Outcome::Draw) => (Outcome::Draw, Ending::FullBoard, None),
            Ok(win) => (win, Ending::Line, None),
            Err((_, Fault::Stopped)) => return None,
            Err((loser, Fault::Forfeit(ending, detail))) => {
                seats[engines[loser as usize]] = None;
                (Outcome::Win(loser.opponent()), ending, Some(detail))
            }
        };
        let skipped = opening.moves().len();
        let record = GameRecord {
            version: GameRecord::VERSION,
            game: index + 1,
            width: self.size.width(),
            height: self.size.height(),
            connect: self.size.connect(),
            red: self.entrants[engines[0]].name.clone(),
            yellow: self.entrants[engines[1]].name.clone(),
            start: (game.start().plies() > 0).then(|| fen::write(&game.start())),
            moves: Notation::FromOne.write(&game.start(), game.moves()),
            opening: skipped,
            result: match outcome {
                Outcome::Win(Player::Red) => "1-0",
                Outcome::Win(Player::Yellow) => "0-1",
                Outcome::Draw => "1/2-1/2",
            }
            .to_owned(),
            reason,
            detail,
            // This table's engines are idle meanwhile, so no clock suffers.
            audit: self
                .judge
                .map(|(solver, nodes)| audit(solver, &game, skipped, nodes, &Budget::until(stop))),
        };
        Some(Played { first: Player::after(index), outcome, record })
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
