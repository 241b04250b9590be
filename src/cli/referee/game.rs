//! One game: the rules and the clocks.

use std::time::Duration;

use quatre::protocol::Go;
use quatre::{Game, Outcome, Player};

use super::contestant::{Contestant, Fault};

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
        let mut go: Go = contestant.entrant.limits.clone();
        if let Some(own) = own {
            let both = clocks.map(|clock| clock.unwrap_or(own));
            go.times = both.map(|(time, _)| Some(time.as_millis() as u64));
            go.increments = both.map(|(_, increment)| Some(increment.as_millis() as u64));
        }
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
