//! Plays one game, and keeps its clocks.

use std::time::Duration;

use quatre_board::{Game, Outcome, Player};

use super::asking::Choice;
use super::messages::{Go, Swap};
use super::running_engine::{Fault, RunningEngine};

/// A game in progress.
pub struct LiveGame {
    pub game: Game,
    pub swap: Swap,
    /// The time used by the engine that began, and by the other engine.
    pub used: [Duration; 2],
}

impl LiveGame {
    /// Returns which engine has the colour `player`: 0 for the one that began, or else 1. A swap exchanges the colours.
    pub fn seat(&self, player: Player) -> usize {
        player as usize ^ usize::from(self.swap == Swap::Taken)
    }

    /// Plays the game to its end. The engine that begins is first in `players`. An error names the colour at fault.
    pub fn play(
        &mut self,
        players: [&mut RunningEngine<'_>; 2],
    ) -> Result<Outcome, (Player, Fault)> {
        let mut clocks = players.each_ref().map(|player| player.entrant.time_control);
        loop {
            if let Some(outcome) = self.game.position().outcome() {
                return Ok(outcome);
            }
            let mover = self.game.position().mover();
            let seat = self.seat(mover);
            let (engine, own) = (&mut *players[seat], clocks[seat]);
            let milliseconds = |(time, increment): (Duration, Duration)| {
                (time.as_millis() as u64, increment.as_millis() as u64)
            };
            let by_colour = [Player::Red, Player::Yellow].map(|player| clocks[self.seat(player)]);
            let both = own.map(|own| by_colour.map(|clock| milliseconds(clock.unwrap_or(own))));
            let go = Go { clocks: both, ..engine.entrant.limits };
            let movetime = go.movetime.map(Duration::from_millis);
            let allowed = own.map(|(time, _)| time).into_iter().chain(movetime).min();
            let (choice, spent) =
                engine.ask((&self.game, self.swap), go, allowed).map_err(|fault| (mover, fault))?;
            self.used[seat] += spent;
            clocks[seat] =
                own.map(|(time, increment)| (time.saturating_sub(spent) + increment, increment));
            self.make(choice);
        }
    }

    /// Plays a choice that is already known to be legal.
    pub fn make(&mut self, choice: Choice) {
        match choice {
            Choice::Column(column) => self.game.play(column).expect("the move has been checked"),
            Choice::Swap => self.swap = Swap::Taken,
        }
    }
}
