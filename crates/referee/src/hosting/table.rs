//! Plays one game after another, and keeps the engines running between games.

use std::time::Duration;

use quatre_board::{Game, Outcome, Player};

use super::contestant::{Conditions, Contestant, Fault};
use super::entrant::Entrant;
use super::game::Bout;
use super::messages::Swap;
use crate::records::GameRecord;

/// The most idle engines that one pool keeps running.
const SEATS: usize = 6;

/// A finished game.
pub struct Played {
    pub game: Game,
    pub record: GameRecord,
    /// After a forfeit, the loser's name and last lines.
    pub evidence: Option<(String, Vec<String>)>,
}

/// The running engines of one worker thread, which are reused from game to game.
pub struct Table<'a> {
    conditions: &'a Conditions,
    /// The engines that wait for their next game, with the most recently used one last.
    seated: Vec<Contestant<'a>>,
}

impl<'a> Table<'a> {
    pub fn new(conditions: &'a Conditions) -> Table<'a> {
        Table { conditions, seated: Vec::new() }
    }

    /// Returns the engine of `entrant`, ready for game number `game`. It is started if it is not running yet.
    fn call(&mut self, entrant: &'a Entrant, game: usize) -> Result<Contestant<'a>, Fault> {
        let mut contestant =
            match self.seated.iter().position(|seated| std::ptr::eq(seated.entrant, entrant)) {
                Some(seat) => self.seated.remove(seat),
                None => Contestant::start(entrant, self.conditions, game)?,
            };
        contestant.new_game(game).map(|()| contestant)
    }

    /// Keeps an engine running for a later game, and ends the least recently used one if there are too many.
    fn seat(&mut self, contestant: Contestant<'a>) {
        self.seated.drain(..self.seated.len().saturating_sub(SEATS - 1));
        self.seated.push(contestant);
    }

    /// Plays game `number`, which the first of `entrants` begins. An engine's failure is a lost game, and not an error.
    pub fn play(
        &mut self,
        number: usize,
        entrants: [&'a Entrant; 2],
        opening: &Game,
    ) -> Result<Played, Fault> {
        let swap = if self.conditions.has_swap { Swap::Open } else { Swap::Off };
        let mut bout = Bout { game: opening.clone(), swap, used: [Duration::ZERO; 2] };
        let mut players = entrants.map(|entrant| self.call(entrant, number));
        let result = match &mut players {
            [Ok(red), Ok(yellow)] => bout.play([red, yellow]),
            [_, Err(fault @ (Fault::Referee(_) | Fault::Stopped))] | [Ok(_), Err(fault)] => {
                Err((Player::Yellow, fault.clone()))
            }
            [Err(fault), _] => Err((Player::Red, fault.clone())),
        };
        let (outcome, loser, forfeit, evidence) = match result {
            Ok(outcome) => (outcome, None, None, None),
            Err((loser, Fault::Forfeit(ending, detail, lines))) => {
                let evidence = (entrants[bout.seat(loser)].name.clone(), lines);
                (
                    Outcome::Win(loser.opponent()),
                    Some(bout.seat(loser)),
                    Some((ending, detail)),
                    Some(evidence),
                )
            }
            Err((_, fault)) => return Err(fault),
        };
        let sound = players.into_iter().enumerate().filter(|(player, _)| Some(*player) != loser);
        sound.flat_map(|(_, contestant)| contestant).for_each(|contestant| self.seat(contestant));
        let seats = [Player::Red, Player::Yellow].map(|player| bout.seat(player));
        let names = seats.map(|seat| entrants[seat].name.as_str());
        let mut record =
            GameRecord::new(number, names, &bout.game, opening.moves().len(), outcome, forfeit);
        record.time = Some(seats.map(|seat| bout.used[seat].as_micros() as f64 / 1e3));
        record.swapped = self.conditions.has_swap.then_some(bout.swap == Swap::Taken);
        Ok(Played { game: bout.game, record, evidence })
    }
}
