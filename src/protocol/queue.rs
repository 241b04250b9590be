//! The commands that wait their turn, and the rules of the three that do not.

use std::collections::VecDeque;

use super::command::Command;
use super::parse::Refusal;
use crate::search::Stop;

/// A line, as it was understood.
pub type Line = Result<Command, Refusal>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    IsReady,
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
}

impl Queue {
    /// Adds a line at the back.
    pub fn push(&mut self, line: Line) {
        let kind = match &line {
            Ok(Command::IsReady) => Kind::IsReady,
            Ok(Command::Go(go, _)) if go.infinite => Kind::Infinite,
            Ok(Command::Go(..) | Command::Solve | Command::Analyze | Command::Perft(_)) => {
                Kind::Finite
            }
            _ => Kind::Brief,
        };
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
        Some((line, self.running.insert(ticket).stop.clone()))
    }

    /// Notes that the running line has been answered.
    pub fn finish(&mut self) {
        self.running = None;
    }

    /// The tickets that no `stop` has reached, which are the last ones.
    fn unstopped(&self) -> impl Iterator<Item = &Ticket> {
        let tickets = self.running.iter().chain(self.waiting.iter().map(|(ticket, _)| ticket));
        tickets.rev().take_while(|ticket| ticket.epoch == self.epoch)
    }

    /// Stops everything that has been asked for.
    pub fn stop_all(&mut self) {
        self.unstopped().for_each(|ticket| ticket.stop.raise());
        self.epoch += 1;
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
        let Some(running) = &self.running else { return false };
        let reach = match running.kind {
            Kind::Finite => 1,
            Kind::Infinite => usize::MAX,
            Kind::IsReady | Kind::Brief => 0,
        };
        let mut peers =
            self.waiting.iter().take(reach).take_while(|(ticket, _)| ticket.epoch == running.epoch);
        let found = peers.position(|(ticket, _)| ticket.kind == Kind::IsReady);
        found.and_then(|index| self.waiting.remove(index)).is_some()
    }
}
