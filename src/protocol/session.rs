//! The session: one loop between the host's lines and the thread that answers them.

use std::io::{self, BufRead, Write};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, at, bounded, never, select_biased};

use super::command::Command;
use super::executor::Executor;
use super::input::Lines;
use super::parse::parse;
use super::queue::{Line, Queue};
use super::response::{Reply, Response};
use super::state::State;
use crate::board::Size;
use crate::engine::Engine;
use crate::search::Stop;

/// How long finite work may go on after `quit`.
const GRACE: Duration = Duration::from_secs(1);
/// No more input is read while this many commands wait.
const MAX_WAITING: usize = 1 << 15;

/// Speaks the protocol until `quit`, the end of `input`, or a failed write.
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
            let mut executor = Executor { state: State::new(engine, size), send: &send };
            for (line, stop) in to_do {
                executor.execute(line, &stop);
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

fn read(input: impl BufRead, to_loop: &Sender<Line>) {
    for text in Lines::new(input).map_while(Result::ok) {
        log::debug!("received {text:?}");
        let line = text.map_err(Into::into).and_then(|text| parse(&text)).transpose();
        if line.is_some_and(|line| to_loop.send(line).is_err()) {
            return;
        }
    }
}

struct Session {
    queue: Queue,
    /// None once the input has ended.
    lines: Option<Receiver<Line>>,
    jobs: Sender<(Line, Stop)>,
    worker: Thread,
    /// When finite work is stopped, after `quit`.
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
            let has_room = self.queue.waiting() < MAX_WAITING || self.queue.needs_stop();
            let lines = self.lines.clone().filter(|_| has_room).unwrap_or_else(never);
            select_biased! {
                recv(self.cut.map_or_else(never, at)) -> _ => self.stop_all(),
                recv(lines) -> line => self.receive(line.ok()),
                recv(answers) -> answer => match answer.map_err(io::Error::other)? {
                    Some(response) => write(response)?,
                    None => self.queue.finish(),
                },
            }
        }
        Ok(())
    }

    fn receive(&mut self, line: Option<Line>) {
        match line {
            Some(Ok(Command::Stop)) => self.stop_all(),
            None | Some(Ok(Command::Quit)) => {
                (self.lines, self.cut) = (None, line.map(|_| Instant::now() + GRACE));
                self.queue.stop_infinite();
                self.worker.unpark();
            }
            Some(line) => self.queue.push(line),
        }
    }

    fn stop_all(&mut self) {
        self.cut = None;
        self.queue.stop_all();
        self.worker.unpark();
    }
}
