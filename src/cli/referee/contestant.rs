//! One engine in a match, and the referee's side of the conversation with it.

use std::time::{Duration, Instant};

use super::process::{Process, Silence};

use quatre::protocol::{Command, Dialect, Go, Reply};
use quatre::records::Ending;
use quatre::text::quoted;
use quatre::{Column, Game, Notation, Position, Size, Stop};

/// How a conversation begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Handshake {
    /// With the first of `uci` and `ugi` that the engine acknowledges, or else with none.
    #[default]
    Auto,
    /// With this one.
    Only(Dialect),
    /// With none, and no command for a new game.
    None,
}

/// An engine as the match is told of it.
#[derive(Clone, Debug, Default)]
pub struct Entrant {
    /// Its name in standings and records.
    pub name: String,
    /// The program.
    pub program: String,
    /// The program's arguments.
    pub arguments: Vec<String>,
    /// How to greet it.
    pub handshake: Handshake,
    /// How it spells moves.
    pub notation: Notation,
    /// The names and values of its options.
    pub options: Vec<(String, String)>,
    /// Its depth, nodes and time for each move.
    pub limits: Go,
    /// Its time for the game, and its increment.
    pub clock: Option<(Duration, Duration)>,
}

/// Why a game cannot go on.
#[derive(Clone, Debug)]
pub enum Fault {
    /// The engine loses it.
    Forfeit(Ending, String),
    /// The match was stopped.
    Stopped,
}

/// A running engine.
pub struct Contestant<'a> {
    entrant: &'a Entrant,
    process: Process,
    dialect: Option<Dialect>,
    /// How long any answer may take when no clock says.
    patience: Duration,
    stop: &'a Stop,
}

impl<'a> Contestant<'a> {
    /// Starts the engine, greets it and sets its options.
    pub fn start(
        entrant: &'a Entrant,
        size: Size,
        patience: Duration,
        stop: &'a Stop,
    ) -> Result<Self, Fault> {
        let process = Process::spawn(&entrant.program, &entrant.arguments).map_err(|error| {
            Fault::Forfeit(Ending::Crash, format!("cannot be started: {error}"))
        })?;
        let mut contestant = Contestant { entrant, process, dialect: None, patience, stop };
        contestant.dialect = contestant.greet()?;
        // The width is 4 while the height changes, so that every step is a legal board.
        let board = [
            ("Width", 4),
            ("Height", size.height()),
            ("Width", size.width()),
            ("Connect", size.connect()),
        ];
        let board = board.map(|(name, value)| (name.to_owned(), value.to_string()));
        for (name, value) in board.iter().filter(|_| size != Size::STANDARD).chain(&entrant.options)
        {
            contestant.process.send(&Command::SetOption(name.clone(), value.clone()));
        }
        contestant.synchronise()?;
        Ok(contestant)
    }

    fn greet(&self) -> Result<Option<Dialect>, Fault> {
        match self.entrant.handshake {
            Handshake::None => Ok(None),
            Handshake::Only(dialect) => {
                self.process.send(&Command::Hello(dialect));
                self.expect(&Reply::Ok(dialect)).map(|_| Some(dialect))
            }
            Handshake::Auto => {
                for dialect in [Dialect::Uci, Dialect::Ugi] {
                    self.process.send(&Command::Hello(dialect));
                    if self.synchronise()?.contains(&dialect) {
                        return Ok(Some(dialect));
                    }
                }
                Ok(None)
            }
        }
    }

    /// Waits for `wanted`, and returns the handshakes that were acknowledged before it.
    fn expect(&self, wanted: &Reply) -> Result<Vec<Dialect>, Fault> {
        let mut dialects = Vec::new();
        let result = self.process.wait(Instant::now() + self.patience, self.stop, |reply| {
            if let Reply::Ok(dialect) = reply
                && !dialects.contains(&dialect)
            {
                dialects.push(dialect);
            }
            (reply == *wanted).then_some(())
        });
        result
            .map(|_| dialects)
            .map_err(|silence| fault(silence, Ending::Hang, &wanted.to_string(), self.patience))
    }

    /// Waits until the engine is ready, which also drops any move that was not asked for.
    fn synchronise(&self) -> Result<Vec<Dialect>, Fault> {
        self.process.send(&Command::IsReady);
        self.expect(&Reply::ReadyOk)
    }

    /// Announces a new game.
    pub fn new_game(&self) -> Result<(), Fault> {
        self.dialect.inspect(|&dialect| self.process.send(&Command::NewGame(dialect)));
        self.synchronise().map(drop)
    }

    /// The engine's legal move, and its time. It has `allowed`, if it is on a clock.
    pub fn ask(
        &self,
        game: &Game,
        go: Go,
        allowed: Option<Duration>,
    ) -> Result<(Column, Duration), Fault> {
        let (notation, start) = (self.entrant.notation, game.start());
        let write = if notation == Notation::Drops { Position::fairy_fen } else { Position::fen };
        let moves = notation.spell_line(&start, game.moves()).join(" ");
        self.process.send(&Command::Position((start.plies() > 0).then(|| write(&start)), moves));
        self.synchronise()?;

        let (limit, ending) =
            allowed.map_or((self.patience, Ending::Hang), |time| (time, Ending::Flag));
        let asked = Instant::now();
        self.process.send(&Command::Go(Box::new(go), self.dialect.unwrap_or_default()));
        let best_move = |reply| if let Reply::BestMove(word) = reply { Some(word) } else { None };
        let answer = self.process.wait(asked + limit, self.stop, best_move);
        let (word, answered) =
            answer.map_err(|silence| fault(silence, ending, "bestmove", limit))?;
        let word = word.unwrap_or("(none)".to_owned());
        let illegal = |cause| {
            Fault::Forfeit(Ending::IllegalMove, format!("bestmove {}: {cause}", quoted(&word)))
        };
        let column = notation.read_move(&word, &game.position()).map_err(illegal)?;
        Ok((column, answered.saturating_duration_since(asked)))
    }
}

fn fault(silence: Silence, if_late: Ending, awaited: &str, limit: Duration) -> Fault {
    match silence {
        Silence::Stopped => Fault::Stopped,
        Silence::Ended => Fault::Forfeit(Ending::Crash, format!("ended before {awaited}")),
        Silence::Late => {
            Fault::Forfeit(if_late, format!("sent no {awaited} in {} ms", limit.as_millis()))
        }
    }
}
