//! One game: the rules and the clocks.

use std::time::Duration;

use super::contestant::{Contestant, Entrant, Fault};
use quatre::protocol::Go;
use quatre::{Game, Outcome, Player};

/// Plays `game` to its end between red and yellow, or fails with the player at fault. A move may
/// be late by `margin`.
pub fn play(
    game: &mut Game,
    players: [(&Entrant, &Contestant<'_>); 2],
    margin: Duration,
) -> Result<Outcome, (Player, Fault)> {
    let mut clocks = players.map(|(entrant, _)| entrant.clock);
    loop {
        if let Some(outcome) = game.position().outcome() {
            return Ok(outcome);
        }
        let mover = game.position().mover();
        let ((entrant, contestant), own) = (players[mover as usize], clocks[mover as usize]);
        let mut go: Go = entrant.limits.clone();
        if let Some(own) = own {
            let both = clocks.map(|clock| clock.unwrap_or(own));
            go.times = both.map(|(time, _)| Some(time.as_millis() as u64));
            go.increments = both.map(|(_, increment)| Some(increment.as_millis() as u64));
        }
        let limits =
            own.map(|(time, _)| time).into_iter().chain(go.movetime.map(Duration::from_millis));
        let allowed = limits.min().map(|time| time + margin);
        let (column, spent) = contestant.ask(game, go, allowed).map_err(|fault| (mover, fault))?;
        clocks[mover as usize] =
            own.map(|(time, increment)| (time.saturating_sub(spent) + increment, increment));
        game.play(column).expect("the move has been checked");
    }
}
