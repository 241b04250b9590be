//! Plays one game after another, and keeps the engines running between games.

use std::time::Duration;

use quatre_board::{Game, Outcome, Player};

use super::entrant::Entrant;
use super::game::LiveGame;
use super::messages::Swap;
use super::running_engine::{Conditions, Fault, RunningEngine};
use crate::records::GameRecord;

/// The most idle engines that one pool keeps running.
const MAX_IDLE: usize = 6;

/// A finished game.
pub struct Played {
    pub game: Game,
    pub record: GameRecord,
    /// After a forfeit, the name of the engine that lost, and the last lines of text exchanged with it.
    pub evidence: Option<(String, Vec<String>)>,
}

/// The running engines of one worker thread, which are reused from game to game.
pub struct EnginePool<'a> {
    conditions: &'a Conditions,
    /// The engines that wait for their next game, with the most recently used one last.
    idle: Vec<RunningEngine<'a>>,
}

impl<'a> EnginePool<'a> {
    pub fn new(conditions: &'a Conditions) -> EnginePool<'a> {
        EnginePool { conditions, idle: Vec::new() }
    }

    /// Returns the engine of `entrant`, ready for game number `game`. It is started if it is not running yet.
    fn acquire(&mut self, entrant: &'a Entrant, game: usize) -> Result<RunningEngine<'a>, Fault> {
        let mut engine = match self.idle.iter().position(|idle| std::ptr::eq(idle.entrant, entrant))
        {
            Some(index) => self.idle.remove(index),
            None => RunningEngine::start(entrant, self.conditions, game)?,
        };
        engine.new_game(game).map(|()| engine)
    }

    /// Keeps an engine running for a later game, and ends the least recently used one if there are too many.
    fn release(&mut self, engine: RunningEngine<'a>) {
        self.idle.drain(..self.idle.len().saturating_sub(MAX_IDLE - 1));
        self.idle.push(engine);
    }

    /// Plays game `number`, which the first of `entrants` begins. An engine's failure is a lost game, and not an error.
    pub fn play(
        &mut self,
        number: usize,
        entrants: [&'a Entrant; 2],
        opening: &Game,
    ) -> Result<Played, Fault> {
        let swap = if self.conditions.has_swap { Swap::Open } else { Swap::Off };
        let mut live = LiveGame { game: opening.clone(), swap, used: [Duration::ZERO; 2] };
        let mut players = entrants.map(|entrant| self.acquire(entrant, number));
        let result = match &mut players {
            [Ok(red), Ok(yellow)] => live.play([red, yellow]),
            [_, Err(fault @ (Fault::Referee(_) | Fault::Stopped))] | [Ok(_), Err(fault)] => {
                Err((Player::Yellow, fault.clone()))
            }
            [Err(fault), _] => Err((Player::Red, fault.clone())),
        };
        let (outcome, loser, forfeit, evidence) = match result {
            Ok(outcome) => (outcome, None, None, None),
            Err((loser, Fault::Forfeit(ending, detail, lines))) => {
                let seat = live.seat(loser);
                let evidence = (entrants[seat].name.clone(), lines);
                (Outcome::Win(loser.opponent()), Some(seat), Some((ending, detail)), Some(evidence))
            }
            Err((_, fault)) => return Err(fault),
        };
        let sound = players.into_iter().enumerate().filter(|(player, _)| Some(*player) != loser);
        sound.flat_map(|(_, engine)| engine).for_each(|engine| self.release(engine));
        let seats = [Player::Red, Player::Yellow].map(|player| live.seat(player));
        let names = seats.map(|seat| entrants[seat].name.as_str());
        let mut record =
            GameRecord::new(number, names, &live.game, opening.moves().len(), outcome, forfeit);
        record.time = Some(seats.map(|seat| live.used[seat].as_micros() as f64 / 1e3));
        record.swapped = self.conditions.has_swap.then_some(live.swap == Swap::Taken);
        Ok(Played { game: live.game, record, evidence })
    }
}
