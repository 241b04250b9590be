//! The queue of commands: which ones wait their turn, and which ones act at once.
//!
//! The queue has no thread and does no input or output. `serve`, `Dialogue` and `Bot` feed it lines and follow its steps.

use std::collections::VecDeque;

use super::command::Command;
use super::parse::Refusal;
use super::response::Response;
use super::signals::Signals;

/// A parsed line: a command, or the reason why it is none.
pub type Parsed = Result<Command, Refusal>;

/// The number of waiting lines at which the queue is full.
const MAX_LINES: usize = 1 << 15;
/// The total length of waiting lines at which the queue is full.
const MAX_BYTES: usize = 1 << 21;

/// How long a queued command runs, which decides what `isready` and the end of the input do meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// The command `isready`, or a note about skipped words. It is answered at once unless `in_turn` is set, which means that earlier commands wait behind a search.
    IsReady { in_turn: bool },
    /// A command that answers without searching.
    Brief,
    /// A search that ends by itself.
    Finite,
    /// A search that ends only at `stop`.
    Infinite,
    /// A search that is infinite until `ponderhit` makes it finite.
    Pondering,
}

impl Kind {
    fn is_endless(self) -> bool {
        matches!(self, Kind::Infinite | Kind::Pondering)
    }
}

#[derive(Clone, Debug)]
struct Ticket {
    kind: Kind,
    signals: Signals,
    /// The length of the command's line.
    bytes: usize,
    /// How many times the session had stopped all its work, as `stop` does, before this command arrived.
    epoch: u64,
}

/// The error for when the queue fills up behind `go infinite` or `go ponder`, which is then stopped.
const OVERFLOW: &str = "too many commands wait behind a search without end, so it is stopped";

/// The next thing that the owner of a [`Session`] must do.
pub enum Step {
    Say(Response),
    /// Execute a line, and then call [`Session::finish`].
    Run(Parsed, Signals),
}

/// The running command, and the queue of commands behind it.
#[derive(Default)]
pub struct Session {
    running: Option<Ticket>,
    waiting: VecDeque<(Ticket, Parsed)>,
    epoch: u64,
    /// The total length of the waiting lines.
    bytes: usize,
    /// The number of running or queued searches that will end by themselves, and have not been stopped.
    finite: usize,
    /// Whether the newest command, apart from any `isready`, is a search that ends by itself.
    ends_finite: bool,
    /// Whether an `isready` has arrived or a command has started since the queue was last scanned for an `isready`.
    has_news: bool,
    /// The number of lines that were queued since the last `ucinewgame`.
    since_new_game: usize,
    /// The stop that a new finite search gets in place of one of its own, so that another thread can end it.
    pub shared_stop: Option<quatre_solver::Stop>,
    has_ended: bool,
    /// Whether the host has sent `quit`.
    pub has_quit: bool,
}

impl Session {
    /// Acts on a line at once, or queues it. `bytes` is its length, which counts towards the queue's limit.
    pub fn hear(&mut self, line: Parsed, bytes: usize) {
        use Command::*;
        let line = match line {
            Ok(Skipping(note, command)) => {
                return [Note(note), *command]
                    .into_iter()
                    .for_each(|own| self.hear(Ok(own), bytes));
            }
            line => line,
        };
        self.has_quit |= line == Ok(Quit);
        if line == Ok(NewGame) {
            self.end_endless();
        }
        // This match has no catch-all arm, so that a new command must be given its kind here.
        let kind = match &line {
            Ok(Stop) => return self.stop_all(),
            Ok(PonderHit) => return self.ponder_hit(),
            Ok(Quit) => return self.end(),
            Ok(IsReady | Note(_)) => {
                Kind::IsReady { in_turn: self.finite > self.ends_finite.into() }
            }
            Ok(Go(go)) if go.infinite => Kind::Infinite,
            Ok(Go(go)) if go.ponder => Kind::Pondering,
            Ok(Go(_) | Solve(_) | Analyze(_) | Perft(_) | Explain(..) | Plan(_) | Review(..)) => {
                Kind::Finite
            }
            Ok(Hello(_) | NewGame | SetOption(..) | Position(..) | Moves(_) | Undo(_)) => {
                Kind::Brief
            }
            Ok(Help | Show | Eval(_) | EvalCells | Query(_) | Skipping(..)) | Err(_) => Kind::Brief,
        };
        self.push(kind, line, bytes);
    }

    /// Notes the end of the input, and stops the searches that only the host could have ended.
    pub fn end(&mut self) {
        self.has_ended = true;
        self.unstopped()
            .filter(|ticket| ticket.kind.is_endless())
            .for_each(|ticket| ticket.signals.end());
    }

    /// Stops the searches that would never end by themselves. They then count as finite, so that `isready` waits for them.
    fn end_endless(&mut self) {
        let tickets =
            self.running.iter_mut().chain(self.waiting.iter_mut().map(|(ticket, _)| ticket));
        // An earlier `ucinewgame` has dealt with those before it.
        let newest = tickets.rev().take(std::mem::take(&mut self.since_new_game) + 1);
        for ticket in newest.filter(|ticket| ticket.epoch == self.epoch && ticket.kind.is_endless())
        {
            ticket.signals.end();
            (ticket.kind, self.finite) = (Kind::Finite, self.finite + 1);
        }
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Returns the next thing to do, if there is one.
    pub fn step(&mut self) -> Option<Step> {
        match self.start() {
            Some((line, signals)) => Some(Step::Run(line, signals)),
            None => (self.take_isready().or_else(|| {
                (self.is_full() && self.unblock()).then(|| Response::Error(OVERFLOW.to_owned()))
            }))
            .map(Step::Say),
        }
    }

    fn push(&mut self, kind: Kind, line: Parsed, bytes: usize) {
        if matches!(kind, Kind::IsReady { .. }) {
            self.has_news = true;
        } else {
            self.ends_finite = kind == Kind::Finite;
            self.finite += usize::from(self.ends_finite);
        }
        (self.bytes, self.since_new_game) = (self.bytes + bytes, self.since_new_game + 1);
        let stop = self.shared_stop.clone().filter(|_| kind == Kind::Finite).unwrap_or_default();
        let ticket = Ticket {
            kind,
            signals: Signals { stop, ..Signals::default() },
            bytes,
            epoch: self.epoch,
        };
        self.waiting.push_back((ticket, line));
    }

    /// Tells whether the caller should stop adding lines for now.
    pub fn is_full(&self) -> bool {
        self.waiting.len() >= MAX_LINES || self.bytes >= MAX_BYTES
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none() && self.waiting.is_empty()
    }

    /// Stops the running search if it would never end by itself. Returns whether it did.
    fn unblock(&self) -> bool {
        let blocking = self
            .running
            .as_ref()
            .filter(|ticket| ticket.kind.is_endless() && !ticket.signals.stop.is_raised());
        blocking.inspect(|ticket| ticket.signals.end()).is_some()
    }

    /// Takes the next line from the queue, unless a command is running.
    fn start(&mut self) -> Option<(Parsed, Signals)> {
        let (ticket, line) = self.running.is_none().then(|| self.waiting.pop_front())??;
        (self.has_news, self.bytes) = (true, self.bytes - ticket.bytes);
        Some((line, self.running.insert(ticket).signals.clone()))
    }

    /// Notes that the running line has been answered.
    pub fn finish(&mut self) {
        let counted = |ticket: &Ticket| ticket.kind == Kind::Finite && ticket.epoch == self.epoch;
        self.finite -= usize::from(self.running.take().as_ref().is_some_and(counted));
    }

    /// Returns the commands that arrived after the last `stop`, newest first.
    fn unstopped(&self) -> impl Iterator<Item = &Ticket> {
        let tickets = self.running.iter().chain(self.waiting.iter().map(|(ticket, _)| ticket));
        tickets.rev().take_while(|ticket| ticket.epoch == self.epoch)
    }

    /// Stops the running command and all the queued ones.
    pub fn stop_all(&mut self) {
        self.unstopped().for_each(|ticket| ticket.signals.end());
        (self.epoch, self.finite) = (self.epoch + 1, 0);
    }

    /// Starts the clock of the newest search, if it is pondering.
    fn ponder_hit(&mut self) {
        let tickets =
            self.running.iter_mut().chain(self.waiting.iter_mut().map(|(ticket, _)| ticket));
        let mut commands =
            tickets.rev().filter(|ticket| !matches!(ticket.kind, Kind::IsReady { .. })).enumerate();
        let last = commands.find(|(_, ticket)| ticket.kind != Kind::Brief);
        if let Some((behind, ticket)) =
            last.filter(|(_, t)| t.kind == Kind::Pondering && t.epoch == self.epoch)
        {
            ticket.signals.release.raise();
            (ticket.kind, self.finite, self.ends_finite) =
                (Kind::Finite, self.finite + 1, behind == 0);
        }
    }

    /// Removes from the queue an `isready` that may be answered during the running search, and returns its answer. An
    /// `isready` that came after a `stop` waits, so that the host gets its `bestmove` first.
    fn take_isready(&mut self) -> Option<Response> {
        let running = self.running.as_ref().filter(|_| self.has_news)?;
        // Behind a finite search, only the very next line may jump the queue. Behind an endless search any `isready` may, because
        // its turn would never come.
        let reach = match running.kind {
            Kind::Finite => 1,
            Kind::Infinite | Kind::Pondering => usize::MAX,
            Kind::IsReady { .. } | Kind::Brief => 0,
        };
        let may_jump = |ticket: &Ticket| match ticket.kind {
            Kind::IsReady { in_turn } => !in_turn || running.kind.is_endless(),
            _ => false,
        };
        let tickets = self.waiting.iter().map(|(ticket, _)| ticket).take(reach);
        let found = tickets.take_while(|ticket| ticket.epoch == running.epoch).position(may_jump);
        let taken = found.and_then(|index| self.waiting.remove(index));
        self.has_news = taken.is_some();
        let (ticket, line) = taken?;
        self.bytes -= ticket.bytes;
        Some(if let Ok(Command::Note(note)) = line {
            Response::Note(note)
        } else {
            Response::ReadyOk
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::parse::parse;

    /// Returns how many commands of `script` finish before a final `isready` is answered, if all are queued at once.
    fn finished_before_ready(script: &str) -> usize {
        let mut queue = Session::default();
        for line in script.split(';').chain(["isready"]) {
            queue.hear(Ok(parse(line).unwrap().unwrap()), line.len());
        }
        let is_answered = |_: &usize| {
            let answered =
                queue.start().unwrap().0 == Ok(Command::IsReady) || queue.take_isready().is_some();
            queue.finish();
            answered
        };
        (0..).find(is_answered).unwrap()
    }

    #[test]
    fn isready_waits_only_for_commands_behind_a_finite_search() {
        let cases = [
            ("d;go", 1),
            ("go;d", 2),
            ("go;go", 2),
            ("go;d;perft 1", 3),
            ("go;go infinite;d", 1),
            ("go ponder;d", 0),
            ("go ponder;ponderhit", 0),
            ("go ponder;ponderhit;d", 2),
            ("go;stop", 1),
            ("go;stop;go", 1),
        ];
        for (script, finished) in cases {
            assert_eq!(finished_before_ready(script), finished, "{script}");
        }
    }
}
