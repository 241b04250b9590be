//! A running engine: starting it, the handshake, and turning its failures into forfeits.

use std::sync::Arc;
use std::time::{Duration, Instant};

use quatre_board::Size;
use quatre_platform::Stop;
use quatre_platform::text::quoted;
use tempfile::TempDir;

use super::entrant::{Entrant, Handshake};
use super::messages::{Dialect, Reply};
use super::process::{EXIT_TIMEOUT, EngineProcess, NoReply};
use super::sites::{self, Site};
use super::transcript::{Log, Transcript};
use crate::records::Ending;

/// How long the referee waits, after a signal has killed an engine, to see whether it was a Ctrl-C for the match or a crash.
const SIGNAL_GRACE: Duration = Duration::from_secs(1);

/// The settings that all engines and games of a match share.
#[derive(Clone)]
pub struct Conditions {
    pub size: Size,
    /// Whether games have the [swap](super::Swap) rule.
    pub has_swap: bool,
    /// How far a move may exceed its time before the engine loses on time.
    pub margin: Duration,
    /// How long any answer may take when no time control applies.
    pub timeout: Duration,
    pub stop: Stop,
    pub log: Option<Arc<Log>>,
}

impl Conditions {
    /// The default for how far a move may exceed its time.
    pub const MARGIN: Duration = Duration::from_millis(25);
}

/// Why a game cannot go on.
#[derive(Clone, Debug)]
pub enum Fault {
    /// The engine loses the game. The fields are the kind of failure, a description, and the engine's last lines.
    Forfeit(Ending, String, Vec<String>),
    /// The referee failed, or was set up wrongly, so no result would mean anything.
    Referee(String),
    /// The match was stopped.
    Stopped,
}

/// An engine's process, with what the referee has told it so far.
pub struct RunningEngine<'a> {
    pub entrant: &'a Entrant,
    pub(crate) conditions: &'a Conditions,
    pub process: EngineProcess,
    /// The dialect whose handshake the engine acknowledged, if any.
    pub dialect: Option<Dialect>,
    /// How many moves the engine has been asked for in this game.
    pub(super) turns: usize,
    /// How much of its reserve of time (overage) a Kaggle bot has used in this game.
    pub(super) overrun: Duration,
    /// The value that the engine's option `Swap` was last set to.
    pub(super) knows_of_swap: bool,
    /// The folder into which a Kaggle bot's archive is unpacked. It is declared last, so it is deleted after the process ends.
    pub folder: Option<TempDir>,
}

impl<'a> RunningEngine<'a> {
    /// Starts the engine's process for game number `game`, without sending anything.
    pub fn spawn(
        entrant: &'a Entrant,
        conditions: &'a Conditions,
        game: usize,
    ) -> Result<Self, Fault> {
        let transcript = Transcript::new(&entrant.name, conditions.log.clone(), game);
        let words = [std::slice::from_ref(&entrant.program), &entrant.arguments].concat();
        let failure = |error| Fault::Referee(format!("cannot start {}: {error}", entrant.program));
        let folder = (entrant.site == Some(Site::Kaggle)).then(TempDir::new);
        let folder = folder.transpose().map_err(failure)?;
        let (words, parse): (_, fn(&str) -> _) = match (&folder, entrant.site) {
            (Some(folder), _) => (sites::kaggle_command(words, folder.path()), Reply::parse),
            (_, Some(Site::CodinGame)) => (words, sites::codingame_reply),
            _ => (words, Reply::parse),
        };
        let mut process = EngineProcess::spawn(&words[0], &words[1..], parse, transcript)
            .map_err(|error| Fault::Referee(format!("cannot start {}: {error}", words[0])))?;
        process.knows_quit = entrant.site != Some(Site::CodinGame);
        Ok(RunningEngine {
            entrant,
            conditions,
            process,
            dialect: None,
            turns: 0,
            overrun: Duration::ZERO,
            knows_of_swap: false,
            folder,
        })
    }

    /// Starts the engine, does the handshake and sets its options.
    pub fn start(
        entrant: &'a Entrant,
        conditions: &'a Conditions,
        game: usize,
    ) -> Result<Self, Fault> {
        if entrant.site.is_some() {
            return RunningEngine::spawn(entrant, conditions, game);
        }
        let (mut engine, size) =
            (RunningEngine::greeted(entrant, conditions, game)?, conditions.size);
        engine.check_options()?;
        // The width is 4 while the height changes, so that every step is a legal board.
        let (width, height, connect) = (size.width(), size.height(), size.connect());
        let board = [("Width", 4), ("Height", height), ("Width", width), ("Connect", connect)];
        let board = board.map(|(name, value)| (name.to_owned(), value.to_string()));
        for (name, value) in board.iter().filter(|_| size != Size::STANDARD).chain(&entrant.options)
        {
            let line = format!("setoption name {name} value {value}");
            engine.process.send(&[&line.trim_end_matches(" value ")]);
        }
        engine.synchronise(&[])?;
        Ok(engine)
    }

    /// Starts the engine and does the handshake. An engine may exit at an unknown line, so each attempt gets a new process.
    fn greeted(
        entrant: &'a Entrant,
        conditions: &'a Conditions,
        game: usize,
    ) -> Result<Self, Fault> {
        let greet = |handshake: Handshake| {
            let mut engine = RunningEngine::spawn(entrant, conditions, game)?;
            if let Handshake::Only(dialect) = handshake {
                engine.process.send(&[&dialect]);
                engine.expect(&Reply::Ok(dialect), &format!("{dialect}ok"))?;
                engine.dialect = Some(dialect);
            }
            Ok(engine)
        };
        let known = entrant.found_handshake.get().copied().unwrap_or(entrant.handshake);
        if known != Handshake::Auto {
            return greet(known);
        }
        let mut faults = Vec::new();
        for dialect in [Some(Dialect::Uci), Some(Dialect::Ugi), None] {
            let mut engine = RunningEngine::spawn(entrant, conditions, game)?;
            dialect.inspect(|&dialect| engine.process.send(&[&dialect]));
            match engine.synchronise(&[]) {
                Ok(replies)
                    if dialect.is_none_or(|dialect| replies.contains(&Reply::Ok(dialect))) =>
                {
                    // Falling back to no handshake after a crash is not remembered, since the crash may not happen again.
                    if faults.is_empty() || dialect.is_some() {
                        let found = dialect.map_or(Handshake::None, Handshake::Only);
                        entrant.found_handshake.get_or_init(|| found);
                    }
                    engine.dialect = dialect;
                    return Ok(engine);
                }
                Err(fault @ Fault::Forfeit(..)) => faults.push(fault),
                other => other.map(drop)?,
            }
        }
        Err(faults.swap_remove(0))
    }

    /// Refuses an option that the engine did not declare. An engine without a handshake declares none, and is not checked.
    fn check_options(&self) -> Result<(), Fault> {
        let (declared, entrant) = (self.process.transcript.options(), self.entrant);
        let is_declared =
            |name: &String| declared.iter().any(|known| known.eq_ignore_ascii_case(name));
        match entrant.options.iter().find(|(name, _)| !is_declared(name)) {
            Some((name, _)) if self.dialect.is_some() && !entrant.forces_options => {
                Err(Fault::Referee(format!(
                    "{} declares no option {}; it has {}. --force-options sets it all the same",
                    entrant.name,
                    quoted(name),
                    if declared.is_empty() { "none".to_owned() } else { declared.join(", ") },
                )))
            }
            _ => Ok(()),
        }
    }

    /// Waits for the reply `wanted`, and returns the first 16 replies that came before it.
    fn expect(&mut self, wanted: &Reply, name: &str) -> Result<Vec<Reply>, Fault> {
        let (mut others, Conditions { timeout, stop, .. }) = (Vec::new(), self.conditions);
        let result = self.process.wait(Instant::now() + *timeout, stop, |reply| {
            let is_wanted = reply == *wanted;
            others.extend((!is_wanted && others.len() < 16).then_some(reply));
            is_wanted.then_some(())
        });
        result.map(|_| others).map_err(|cause| self.fault(cause, Ending::Hang, name, *timeout))
    }

    /// Sends `lines` and `isready`, and waits for `readyok`. Returns any other replies, such as a move that nobody asked for.
    pub fn synchronise(&mut self, lines: &[&dyn ToString]) -> Result<Vec<Reply>, Fault> {
        self.process.send(&[lines, &[&"isready"]].concat());
        self.expect(&Reply::ReadyOk, "readyok")
    }

    /// Prepares the engine for game number `game`. A Kaggle or CodinGame bot is restarted for each game, as on its site.
    pub fn new_game(&mut self, game: usize) -> Result<(), Fault> {
        self.overrun = Duration::ZERO;
        if std::mem::take(&mut self.turns) > 0 && self.entrant.site.is_some() {
            *self = RunningEngine::spawn(self.entrant, self.conditions, game)?;
        }
        self.process.transcript.set_game(game);
        self.dialect.inspect(|&dialect| self.process.send(&[&format!("{dialect}newgame")]));
        match self.entrant.site {
            Some(Site::CodinGame) => Ok(()),
            // Kaggle loads a bot during its first move. Without overage, there is no time for that.
            Some(Site::Kaggle) if self.entrant.overage.is_zero() => {
                self.synchronise(&[&"load"]).map(drop)
            }
            _ => self.synchronise(&[]).map(drop),
        }
    }

    /// Prepares the engine for a single position outside a game. A site's bot that has already moved is not restarted.
    pub fn new_question(&mut self) -> Result<(), Fault> {
        self.overrun = Duration::ZERO;
        let is_loaded = self.entrant.site.is_some() && self.turns > 0;
        if is_loaded { Ok(()) } else { self.new_game(0) }
    }

    /// Returns a forfeit by this engine, or [`Fault::Stopped`] if the match has been stopped, since then no engine is to blame.
    pub fn forfeit(&self, ending: Ending, detail: String) -> Fault {
        match self.conditions.stop.is_raised() {
            true => Fault::Stopped,
            false => Fault::Forfeit(ending, detail, self.process.transcript.last_lines()),
        }
    }

    /// Returns the fault for a reply, named `awaited`, that did not come within `limit`.
    pub(super) fn fault(
        &mut self,
        cause: NoReply,
        if_late: Ending,
        awaited: &str,
        limit: Duration,
    ) -> Fault {
        match cause {
            NoReply::Stopped => Fault::Stopped,
            NoReply::Ended => {
                let status = self.process.exit_status(EXIT_TIMEOUT, &self.conditions.stop);
                // When a whole job is ended, the engines may get their signal before the referee does.
                let is_signalled =
                    status.is_some_and(|status| status.code().is_none_or(|code| code > 128));
                let deadline =
                    Instant::now() + if is_signalled { SIGNAL_GRACE } else { SIGNAL_GRACE / 10 };
                while Instant::now() < deadline && !self.conditions.stop.is_raised() {
                    std::thread::sleep(Duration::from_millis(2));
                }
                let status =
                    status.map_or("it closed its output".to_owned(), |status| status.to_string());
                let last_error = self.process.transcript.last_error();
                let words = last_error.map_or(String::new(), |line| format!(", after {line:?}"));
                self.forfeit(Ending::Crash, format!("ended before {awaited}, {status}{words}"))
            }
            NoReply::Late => {
                let is_unasked = if_late == Ending::Flag && self.entrant.has_default_clock;
                let hint = if is_unasked {
                    "; the default clock is 1 s + 10 ms a game, and --movetime or --tc gives more"
                } else {
                    ""
                };
                let detail = format!("sent no {awaited} in {} ms{hint}", limit.as_millis());
                self.forfeit(if_late, detail)
            }
        }
    }
}
