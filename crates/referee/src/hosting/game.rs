//! One game: the rules and the clocks.

use std::time::Duration;

use quatre_board::{Game, Outcome, Player};

use super::contestant::{Contestant, Fault};
use super::speech::Go;

/// Plays `game` to its end between red and yellow, or fails with the player at fault. Their times
/// are added to `used`.
pub fn play(
    game: &mut Game,
    players: [&mut Contestant<'_>; 2],
    used: &mut [Duration; 2],
) -> Result<Outcome, (Player, Fault)> {
    let mut clocks = players.each_ref().map(|player| player.entrant.clock);
    loop {
        if let Some(outcome) = game.position().outcome() {
            return Ok(outcome);
        }
        let mover = game.position().mover();
        let (contestant, own) = (&mut *players[mover as usize], clocks[mover as usize]);
        let milliseconds = |(time, increment): (Duration, Duration)| {
            (time.as_millis() as u64, increment.as_millis() as u64)
        };
        let both = own.map(|own| clocks.map(|clock| milliseconds(clock.unwrap_or(own))));
        let go = Go { clocks: both, ..contestant.entrant.limits };
        let allowed = own
            .map(|(time, _)| time)
            .into_iter()
            .chain(go.movetime.map(Duration::from_millis))
            .min();
        let (column, spent) = contestant.ask(game, go, allowed).map_err(|fault| (mover, fault))?;
        used[mover as usize] += spent;
        clocks[mover as usize] =
            own.map(|(time, increment)| (time.saturating_sub(spent) + increment, increment));
        game.play(column).expect("the move has been checked");
    }
}
