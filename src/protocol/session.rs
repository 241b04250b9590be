//! The session: one loop between the host's lines and the thread that answers them.

use std::io::{self, BufRead, Write};
use std::thread::{self, Thread};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, after, bounded, never, select_biased};
use quatre_board::Size;
use quatre_platform::Instant;
use quatre_platform::text::Lines;

use super::command::Command;
use super::context::Context;
use super::executor::Executor;
use super::parse::parse;
use super::queue::{Parsed, Queue};
use super::response::{Reply, Response};
use super::signals::Signals;
use crate::engine::Engine;

/// How long finite work may go on after `quit`.
const GRACE: Duration = Duration::from_secs(1);
/// What is said when a search is ended to keep the queue bounded.
const OVERFLOW: &str = "too many commands wait behind a search without end, so it is stopped";

/// Speaks the protocol until `quit`, the end of `input`, or a failed write. `size` is the board of
/// `startpos`. It needs threads.
pub fn serve(
    engine: Engine,
    size: Size,
    input: impl BufRead + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    let (to_loop, lines) = bounded(64);
    // This thread may be left waiting for input when the session ends.
    thread::Builder::new().spawn(move || read(input, &to_loop))?;
    thread::scope(|scope| {
        let ((jobs, to_do), (responses, answers)) = (bounded(1), bounded(256));
        let worker = thread::Builder::new().spawn_scoped(scope, move || {
            let send = |response| drop(responses.send(Some(response)));
            let mut executor = Executor { context: &mut Context::new(engine, size), send: &send };
            for (line, signals) in to_do {
                executor.execute(line, &signals);
                drop(responses.send(None));
            }
        })?;
        let worker = worker.thread().clone();
        let mut session =
            Session { queue: Queue::default(), lines: Some(lines), jobs, worker, cut: None };
        let result = session.run(&answers, output);
        session.stop_all();
        result
    })
}

fn read(input: impl BufRead, to_loop: &Sender<(Parsed, usize)>) {
    for text in Lines::new(input).map_while(Result::ok) {
        log::debug!("received {text:?}");
        let bytes = text.as_ref().map_or(0, String::len);
        let line = text.map_err(Into::into).and_then(|text| parse(&text)).transpose();
        if line.is_some_and(|line| to_loop.send((line, bytes)).is_err()) {
            return;
        }
    }
}

struct Session {
    queue: Queue,
    /// None once the input has ended.
    lines: Option<Receiver<(Parsed, usize)>>,
    jobs: Sender<(Parsed, Signals)>,
    worker: Thread,
    /// When `quit` came, until finite work has been stopped.
    cut: Option<Instant>,
}

impl Session {
    /// `answers` has the worker's responses, and none at the end of each job.
    fn run(
        &mut self,
        answers: &Receiver<Option<Response>>,
        mut output: impl Write,
    ) -> io::Result<()> {
        let mut write = |response: Response| {
            output.write_all(format!("{response}\n").as_bytes())?;
            output.flush()
        };
        while self.lines.is_some() || !self.queue.is_idle() {
            if let Some(job) = self.queue.start() {
                drop(self.jobs.send(job));
            }
            while self.queue.take_isready() {
                write(Response::Reply(Reply::ReadyOk))?;
            }
            let has_room = !self.queue.is_full();
            if !has_room && self.queue.unblock() {
                self.worker.unpark();
                write(Response::Error(OVERFLOW.to_owned()))?;
            }
            let lines = self.lines.clone().filter(|_| has_room).unwrap_or_else(never);
            select_biased! {
                recv(self.cut.map_or_else(never, |cut| after(GRACE.saturating_sub(cut.elapsed())))) -> _ => self.stop_all(),
                recv(lines) -> line => self.receive(line.ok()),
                recv(answers) -> answer => match answer.map_err(io::Error::other)? {
                    Some(response) => write(response)?,
                    None => self.queue.finish(),
                },
            }
        }
        Ok(())
    }

    fn receive(&mut self, line: Option<(Parsed, usize)>) {
        match line {
            Some((Ok(Command::Stop), _)) => self.stop_all(),
            Some((Ok(Command::PonderHit), _)) => {
                self.queue.ponder_hit();
                self.worker.unpark();
            }
            None | Some((Ok(Command::Quit), _)) => {
                (self.lines, self.cut) = (None, line.map(|_| Instant::now()));
                self.queue.stop_endless();
                self.worker.unpark();
            }
            Some((line, bytes)) => self.queue.push(line, bytes),
        }
    }

    fn stop_all(&mut self) {
        self.cut = None;
        self.queue.stop_all();
        self.worker.unpark();
    }
}
