//! Asks an engine for moves in order to rate it. A crash or an illegal move is one failed answer, and the rating goes on.

use std::time::Duration;

use quatre_board::{Game, Outcome, Player};

use super::answers::{Answers, Attempt};
use crate::hosting::{Choice, Conditions, Entrant, Fault, LiveGame, RunningEngine, Swap};
use crate::records::Ending;

/// Gets an engine's answers from the stored ones, or else from the engine, which it starts when needed.
pub struct Examiner<'a> {
    entrant: &'a Entrant,
    conditions: &'a Conditions,
    answers: &'a Answers,
    /// Whether the engine's time limit per move is enforced. If not, a move only has to come within `--timeout`.
    is_on_clock: bool,
    running: Option<RunningEngine<'a>>,
}

/// A finished game of the rated engine against one of quatre's levels.
pub struct Examined {
    /// What the engine scored: 0 for a loss, 1 for a draw and 2 for a win.
    pub half_points: usize,
    /// Each position that the engine had, and its answer.
    pub answers: Vec<(Game, Attempt)>,
}

impl<'a> Examiner<'a> {
    pub fn new(
        entrant: &'a Entrant,
        conditions: &'a Conditions,
        answers: &'a Answers,
        is_on_clock: bool,
    ) -> Examiner<'a> {
        Examiner { entrant, conditions, answers, is_on_clock, running: None }
    }

    /// Returns the engine's answer to a single position, outside any game.
    pub fn question(&mut self, game: &Game) -> Result<Attempt, Fault> {
        self.answers.find(None, game).map_or_else(|| self.ask(None, (game, Swap::Off), true), Ok)
    }

    /// Plays game `number`, which the engine begins if `seat` is 0. `opponent` makes the other side's moves.
    pub fn game(
        &mut self,
        (number, seat): (usize, usize),
        opening: &Game,
        opponent: &mut dyn FnMut(&Game, Swap) -> Choice,
    ) -> Result<Examined, Fault> {
        let must_follow = self.entrant.site.is_some();
        let swap = self.entrant.swap_rule();
        let mut live = LiveGame { game: opening.clone(), swap, used: Default::default() };
        let (mut answers, mut is_asked, mut is_replayed) = (Vec::new(), false, true);
        let outcome = loop {
            let mover = live.game.position().mover();
            if self.conditions.stop.is_raised() {
                return Err(Fault::Stopped);
            } else if let Some(outcome) = live.game.position().outcome() {
                break outcome;
            } else if live.seat(mover) != seat {
                live.make(opponent(&live.game, live.swap));
                continue;
            }
            let answer = match self.answers.find(Some(number), &live.game).filter(|_| is_replayed) {
                Some(answer) => answer,
                // A site's bot may follow the game by its moves, so it cannot join in the middle.
                None if must_follow && is_replayed && !answers.is_empty() => {
                    (live.game, live.swap, answers, is_replayed) =
                        (opening.clone(), swap, Vec::new(), false);
                    continue;
                }
                None => {
                    is_replayed = false;
                    let is_new_game = !std::mem::replace(&mut is_asked, true);
                    self.ask(Some(number), (&live.game, live.swap), is_new_game)?
                }
            };
            answers.push((live.game.clone(), answer.clone()));
            match answer {
                Ok(Choice::Swap) if !live.swap.is_offered(&live.game.position()) => {
                    break Outcome::Win(mover.opponent());
                }
                Ok(choice) => live.make(choice),
                Err(_) => break Outcome::Win(mover.opponent()),
            }
        };
        let wins = |winner: Player| 2 * usize::from(live.seat(winner) == seat);
        let half_points = if let Outcome::Win(winner) = outcome { wins(winner) } else { 1 };
        Ok(Examined { half_points, answers })
    }

    fn ask(
        &mut self,
        number: Option<usize>,
        turn: (&Game, Swap),
        is_new_game: bool,
    ) -> Result<Attempt, Fault> {
        let (entrant, label) = (self.entrant, number.unwrap_or(0));
        let start = || RunningEngine::start(entrant, self.conditions, label);
        let mut engine = self.running.take().map_or_else(start, Ok);
        let result = engine.as_mut().map_err(|fault| fault.clone()).and_then(|engine| {
            match number {
                None => engine.new_question()?,
                Some(number) if is_new_game => engine.new_game(number)?,
                Some(_) => (),
            }
            let allowed = entrant.limits.movetime.filter(|_| self.is_on_clock);
            engine.ask(turn, entrant.limits, allowed.map(Duration::from_millis))
        });
        // After an illegal move the process can still be used. After any other fault it is restarted.
        let is_sound = matches!(result, Ok(_) | Err(Fault::Forfeit(Ending::IllegalMove, ..)));
        self.running = engine.ok().filter(|_| is_sound);
        let answer = match result {
            Ok((choice, _)) => Ok(choice),
            Err(Fault::Forfeit(_, detail, _)) => Err(detail),
            Err(fault) => return Err(fault),
        };
        self.answers.keep(number, turn.0, &answer).map(|()| answer)
    }
}
