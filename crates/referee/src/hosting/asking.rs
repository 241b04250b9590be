//! Asking an engine for a move, in its own protocol.

use std::time::{Duration, Instant};

use quatre_board::{Column, Game, Notation, Position};
use quatre_platform::text::quoted;

use super::messages::{Go, Reply, Swap};
use super::running_engine::{Fault, RunningEngine};
use super::sites::{self, Site};
use crate::records::Ending;

/// What a player does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Column(Column),
    /// Takes over the first stone, under the swap rule.
    Swap,
}

impl RunningEngine<'_> {
    /// Sends `game` to the engine as a `position` command, and waits until the engine is ready.
    pub fn show(&mut self, game: &Game) -> Result<(), Fault> {
        let (notation, start) = (self.entrant.notation, game.start());
        let write = if notation == Notation::Drops { Position::fairy_fen } else { Position::fen };
        let moves = notation.spell_line(&start, game.moves()).join(" ");
        let from = if start.plies() > 0 { &format!("fen {}", write(&start)) } else { "startpos" };
        let line = format!("position {from} moves {moves}");
        self.synchronise(&[&line.trim_end_matches(" moves ")]).map(drop)
    }

    /// Sends `go`, without waiting for the answer.
    pub fn go(&mut self, go: Go) {
        self.process.send(&[&go.line(self.dialect.unwrap_or_default())]);
    }

    /// Asks the engine for a move, and returns its legal choice and the time taken. It must answer within `allowed` plus the
    /// match's margin for lateness or, if `allowed` is `None`, within the match's general timeout.
    pub fn ask(
        &mut self,
        (game, swap): (&Game, Swap),
        go: Go,
        allowed: Option<Duration>,
    ) -> Result<(Choice, Duration), Fault> {
        let (position, movetime) = (game.position(), go.movetime.map(Duration::from_millis));
        let overage = self.entrant.overage.saturating_sub(self.overrun);
        let (lines, allowed) = match self.entrant.site {
            None => {
                self.tell_of_swap(swap == Swap::Open && position.plies() < 2);
                self.show(game)?;
                (vec![go.line(self.dialect.unwrap_or_default())], allowed)
            }
            // Kaggle has a time per move and a reserve (overage). Under a time control, these are the increment and the rest.
            Some(Site::Kaggle) => {
                let (own, extra) = match go.clocks.map(|clocks| clocks[position.mover() as usize]) {
                    Some((time, increment)) => {
                        (increment, Duration::from_millis(time.saturating_sub(increment)))
                    }
                    None => (go.movetime.unwrap_or(Site::Kaggle.movetime()), overage),
                };
                let turn = sites::kaggle_turn(&position, Duration::from_millis(own), extra);
                (vec![turn], allowed.map(|time| time + overage))
            }
            Some(Site::CodinGame) => {
                let least = if self.turns == 0 { Site::FIRST_TURN } else { Duration::ZERO };
                (sites::codingame_turn(game, swap), allowed.map(|time| time.max(least)))
            }
        };
        let asked = Instant::now();
        self.process.send(&lines.iter().map(|line| line as _).collect::<Vec<_>>());
        self.turns += 1;
        let (choice, spent) = self.answer((&position, swap), asked, allowed)?;
        self.overrun += movetime.map_or(Duration::ZERO, |time| spent.saturating_sub(time));
        Ok((choice, spent))
    }

    /// Sets the engine's option `Swap`, if it has one, to whether the swap rule affects its next move.
    fn tell_of_swap(&mut self, applies: bool) {
        let is_declared = || {
            self.process.transcript.options().iter().any(|name| name.eq_ignore_ascii_case("swap"))
        };
        if self.knows_of_swap != applies && is_declared() {
            self.knows_of_swap = applies;
            self.process.send(&[&format!("setoption name Swap value {applies}")]);
        }
    }

    /// Waits for the move of a search that started at `asked`. Returns the legal choice and the time taken.
    pub fn answer(
        &mut self,
        (position, swap): (&Position, Swap),
        asked: Instant,
        allowed: Option<Duration>,
    ) -> Result<(Choice, Duration), Fault> {
        let (limit, ending) = allowed.map_or((self.conditions.timeout, Ending::Hang), |time| {
            (time + self.conditions.margin, Ending::Flag)
        });
        let best_move = |reply| if let Reply::BestMove(word) = reply { Some(word) } else { None };
        let name = if self.entrant.site.is_some() { "move" } else { "bestmove" };
        let answer = self.process.wait(asked + limit, &self.conditions.stop, best_move);
        let (word, answered) = answer.map_err(|cause| self.fault(cause, ending, name, limit))?;
        let (word, notation) = (word.unwrap_or("(none)".to_owned()), self.entrant.notation);
        let choice = match word.eq_ignore_ascii_case(Swap::WORD) {
            _ if self.entrant.site == Some(Site::Kaggle) && word.parse::<i64>().is_err() => {
                Err("Kaggle refuses this type, so return a plain int, as in int(column)".to_owned())
            }
            true if swap.is_offered(position) => Ok(Choice::Swap),
            true => Err("there is no swap now".to_owned()),
            false => notation
                .read_move(&word, position)
                .map(Choice::Column)
                .map_err(|cause| cause.to_string()),
        };
        let choice = choice.map_err(|cause| {
            let legal: Vec<String> =
                position.children().map(|(column, _)| notation.spell(position, column)).collect();
            let detail =
                format!("{name} {}: {cause}; expected one of {}", quoted(&word), legal.join(" "));
            self.forfeit(Ending::IllegalMove, detail)
        })?;
        Ok((choice, answered.saturating_duration_since(asked)))
    }
}
