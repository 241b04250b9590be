//! The commands that wait their turn, and the rules of the three that do not.

use std::collections::VecDeque;

use super::command::Command;
use super::parse::Refusal;
use crate::search::Stop;

/// A line, as it was understood.
pub type Line = Result<Command, Refusal>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// With whether commands were waiting behind a finite search when it came.
    IsReady(bool),
    Brief,
    Finite,
    Infinite,
}

#[derive(Clone, Debug)]
struct Ticket {
    kind: Kind,
    stop: Stop,
    /// How many times all work had been stopped before it came.
    epoch: u64,
}

/// The running command, and those behind it.
#[derive(Default)]
pub struct Queue {
    running: Option<Ticket>,
    waiting: VecDeque<(Ticket, Line)>,
    epoch: u64,
    /// The finite searches that are neither done nor stopped.
    finite: usize,
    /// Whether the last command but `isready` was a finite search.
    ends_finite: bool,
    /// Whether an `isready` may have come, or a search begun, since none was found to take.
    has_news: bool,
}

impl Queue {
    /// Adds a line at the back.
    pub fn push(&mut self, line: Line) {
        let kind = match &line {
            Ok(Command::IsReady) => Kind::IsReady(self.finite > self.ends_finite.into()),
            Ok(Command::Go(go, _)) if go.infinite => Kind::Infinite,
            Ok(Command::Go(..) | Command::Solve | Command::Analyze | Command::Perft(_)) => {
                Kind::Finite
            }
            _ => Kind::Brief,
        };
        if matches!(kind, Kind::IsReady(_)) {
            self.has_news = true;
        } else {
            self.ends_finite = kind == Kind::Finite;
            self.finite += usize::from(self.ends_finite);
        }
        self.waiting.push_back((Ticket { kind, stop: Stop::new(), epoch: self.epoch }, line));
    }

    /// How many lines wait.
    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// Whether nothing runs or waits.
    pub fn is_idle(&self) -> bool {
        self.running.is_none() && self.waiting.is_empty()
    }

    /// Whether only a `stop` lets the queue move on.
    pub fn needs_stop(&self) -> bool {
        self.running
            .as_ref()
            .is_some_and(|ticket| ticket.kind == Kind::Infinite && !ticket.stop.is_raised())
    }

    /// The next line to run, if none is running.
    pub fn start(&mut self) -> Option<(Line, Stop)> {
        let (ticket, line) = self.running.is_none().then(|| self.waiting.pop_front())??;
        self.has_news = true;
        Some((line, self.running.insert(ticket).stop.clone()))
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
        self.unstopped().for_each(|ticket| ticket.stop.raise());
        (self.epoch, self.finite) = (self.epoch + 1, 0);
    }

    /// Stops the infinite searches.
    pub fn stop_infinite(&self) {
        self.unstopped()
            .filter(|ticket| ticket.kind == Kind::Infinite)
            .for_each(|ticket| ticket.stop.raise());
    }

    /// Takes out an `isready` that need not wait for the running search, if there is one. One that
    /// came after a `stop` waits, so that the host has its move first.
    pub fn take_isready(&mut self) -> bool {
        let Some(running) = self.running.as_ref().filter(|_| self.has_news) else { return false };
        let reach = match running.kind {
            Kind::Finite => 1,
            Kind::Infinite => usize::MAX,
            Kind::IsReady(_) | Kind::Brief => 0,
        };
        let mut peers =
            self.waiting.iter().take(reach).take_while(|(ticket, _)| ticket.epoch == running.epoch);
        let found = peers.position(|(ticket, _)| matches!(ticket.kind, Kind::IsReady(follows) if !follows || running.kind == Kind::Infinite));
        self.has_news = found.and_then(|index| self.waiting.remove(index)).is_some();
        self.has_news
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::parse;

    /// How many commands finish before `isready` is answered, if all came before the first ran.
    fn finished_before_ready(script: &str) -> usize {
        let mut queue = Queue::default();
        for line in script.split(';').chain(["isready"]) {
            match parse(line).unwrap().unwrap() {
                Command::Stop => queue.stop_all(),
                command => queue.push(Ok(command)),
            }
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
            ("go;stop", 1),
            ("go;stop;go", 1),
        ];
        for (script, finished) in cases {
            assert_eq!(finished_before_ready(script), finished, "{script}");
        }
    }
}
