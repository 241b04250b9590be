//! The session: which commands wait their turn, and what the others do at once.
//!
//! It has no thread and does no input or output. `serve`, `Dialogue` and `Bot` all feed it lines, and do what it says.

use std::collections::VecDeque;

use super::command::Command;
use super::parse::Refusal;
use super::response::Response;
use super::signals::Signals;

/// A line, as it was understood.
pub type Parsed = Result<Command, Refusal>;

/// The queue is full with this many lines, or with this many bytes of them.
const MAX_LINES: usize = 1 << 15;
const MAX_BYTES: usize = 1 << 21;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// `in_turn` is whether commands were waiting behind a finite search when it came.
    IsReady {
        in_turn: bool,
    },
    Brief,
    Finite,
    /// It ends only at `stop`.
    Infinite,
    /// It is infinite until `ponderhit` makes it finite.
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
    /// The length of its line.
    bytes: usize,
    /// How many times all work had been stopped before it came.
    epoch: u64,
}

/// What is said when a search is ended to keep the queue bounded.
const OVERFLOW: &str = "too many commands wait behind a search without end, so it is stopped";

/// What a session needs done.
pub enum Step {
    Say(Response),
    /// Carry out a line, and then call [`Session::finish`].
    Run(Parsed, Signals),
}

/// The running command, and those behind it.
#[derive(Default)]
pub struct Session {
    running: Option<Ticket>,
    waiting: VecDeque<(Ticket, Parsed)>,
    epoch: u64,
    /// The length of the waiting lines.
    bytes: usize,
    /// The finite searches that are neither done nor stopped.
    finite: usize,
    /// Whether the last command but `isready` was a finite search.
    ends_finite: bool,
    /// Whether an `isready` may have come, or a search begun, since none was found to take.
    has_news: bool,
    /// Whether no more lines will come.
    has_ended: bool,
}

impl Session {
    /// Takes a line of `bytes`.
    pub fn hear(&mut self, line: Parsed, bytes: usize) {
        match line {
            Ok(Command::Stop) => self.stop_all(),
            Ok(Command::PonderHit) => self.ponder_hit(),
            Ok(Command::Quit) => self.end(),
            line => self.push(line, bytes),
        }
    }

    /// Takes the end of the input, which stops the searches that only the host could end.
    pub fn end(&mut self) {
        self.has_ended = true;
        self.unstopped()
            .filter(|ticket| ticket.kind.is_endless())
            .for_each(|ticket| ticket.signals.end());
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// What is to be done now, if anything.
    pub fn step(&mut self) -> Option<Step> {
        match self.start() {
            Some((line, signals)) => Some(Step::Run(line, signals)),
            None if self.take_isready() => Some(Step::Say(Response::ReadyOk)),
            None => (self.is_full() && self.unblock())
                .then(|| Step::Say(Response::Error(OVERFLOW.to_owned()))),
        }
    }

    fn push(&mut self, line: Parsed, bytes: usize) {
        let kind = match &line {
            Ok(Command::IsReady) => {
                Kind::IsReady { in_turn: self.finite > self.ends_finite.into() }
            }
            Ok(Command::Go(go)) if go.infinite => Kind::Infinite,
            Ok(Command::Go(go)) if go.ponder => Kind::Pondering,
            Ok(
                Command::Go(_)
                | Command::Solve(_)
                | Command::Analyze(_)
                | Command::Perft(_)
                | Command::Explain(..),
            ) => Kind::Finite,
            _ => Kind::Brief,
        };
        if matches!(kind, Kind::IsReady { .. }) {
            self.has_news = true;
        } else {
            self.ends_finite = kind == Kind::Finite;
            self.finite += usize::from(self.ends_finite);
        }
        self.bytes += bytes;
        self.waiting.push_back((
            Ticket { kind, signals: Signals::default(), bytes, epoch: self.epoch },
            line,
        ));
    }

    /// Whether no more lines should be added for now.
    pub fn is_full(&self) -> bool {
        self.waiting.len() >= MAX_LINES || self.bytes >= MAX_BYTES
    }

    /// Whether nothing runs or waits.
    pub fn is_idle(&self) -> bool {
        self.running.is_none() && self.waiting.is_empty()
    }

    /// Ends the running search if only the host could. Returns whether it did.
    fn unblock(&self) -> bool {
        let blocking = self
            .running
            .as_ref()
            .filter(|ticket| ticket.kind.is_endless() && !ticket.signals.stop.is_raised());
        blocking.inspect(|ticket| ticket.signals.end()).is_some()
    }

    /// The next line to run, if none is running.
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

    /// The tickets that no `stop` has reached, which are the last ones.
    fn unstopped(&self) -> impl Iterator<Item = &Ticket> {
        let tickets = self.running.iter().chain(self.waiting.iter().map(|(ticket, _)| ticket));
        tickets.rev().take_while(|ticket| ticket.epoch == self.epoch)
    }

    /// Stops everything that has been asked for.
    pub fn stop_all(&mut self) {
        self.unstopped().for_each(|ticket| ticket.signals.end());
        (self.epoch, self.finite) = (self.epoch + 1, 0);
    }

    /// Starts the limits of the last search, if it is pondering.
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

    /// Takes out an `isready` that need not wait for the running search, if there is one. One that
    /// came after a `stop` waits, so that the host has its move first.
    fn take_isready(&mut self) -> bool {
        let Some(running) = self.running.as_ref().filter(|_| self.has_news) else { return false };
        // Behind a finite search only the very next line may jump the queue, and only if nothing
        // else waited when it came. An endless search would never let any through.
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
        self.has_news = taken.inspect(|(ticket, _)| self.bytes -= ticket.bytes).is_some();
        self.has_news
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::parse::parse;

    /// How many commands finish before `isready` is answered, if all came before the first ran.
    fn finished_before_ready(script: &str) -> usize {
        let mut queue = Session::default();
        for line in script.split(';').chain(["isready"]) {
            queue.hear(Ok(parse(line).unwrap().unwrap()), line.len());
        }
        let is_answered = |_: &usize| {
            let answered = queue.start().unwrap().0 == Ok(Command::IsReady) || queue.take_isready();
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
