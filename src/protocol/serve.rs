//! Runs a session on three threads: one reads lines, one executes commands, and the caller's queues lines and prints answers.

use std::io::{self, BufRead, Write};
use std::thread::{self, Thread};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, after, bounded, never, select_biased};
use quatre_board::Position;
use quatre_engine::Engine;
use quatre_platform::Instant;
use quatre_platform::text::Lines;

use super::context::Context;
use super::executor::Executor;
use super::go::Pace;
use super::parse::parse;
use super::response::Response;
use super::session::{Parsed, Session, Step};
use super::signals::Signals;

/// How long a search with a limit may go on after `quit`.
const GRACE: Duration = Duration::from_secs(1);

/// Speaks the protocol until `quit`, the end of `input`, or a failed write. `start` is `startpos`, such as the empty board of a
/// [`Size`](crate::Size). This function
/// starts threads; where there are none, use [`Dialogue`](super::Dialogue).
pub fn serve(
    engine: Engine,
    start: impl Into<Position>,
    input: impl BufRead + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    let start = start.into();
    let (to_loop, lines) = bounded(64);
    // This thread may be left waiting for input when the session ends.
    thread::Builder::new().spawn(move || read(input, &to_loop))?;
    thread::scope(|scope| {
        let ((jobs, to_do), (responses, answers)) = (bounded(1), bounded(256));
        let worker = thread::Builder::new().spawn_scoped(scope, move || {
            let send = |response| drop(responses.send(Some(response)));
            let (context, search) = (&mut Context::new(engine, start), &mut None);
            let mut executor = Executor { context, search, send: &send, choose: None };
            for (line, signals) in to_do {
                executor.execute(line, &signals);
                while let pace @ (Pace::Running | Pace::Waiting) = executor.resume(None) {
                    (pace == Pace::Waiting).then(thread::park);
                }
                drop(responses.send(None));
            }
        })?;
        let mut session = Session::default();
        let result = run(&mut session, &lines, (&jobs, worker.thread(), &answers), output);
        session.stop_all();
        worker.thread().unpark();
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

/// The thread that executes commands, with its channels for commands and for responses. `None` ends a command's responses.
type Worker<'a> = (&'a Sender<(Parsed, Signals)>, &'a Thread, &'a Receiver<Option<Response>>);

fn run(
    session: &mut Session,
    lines: &Receiver<(Parsed, usize)>,
    (jobs, worker, answers): Worker<'_>,
    mut output: impl Write,
) -> io::Result<()> {
    let mut write = |response: Response| {
        output.write_all(format!("{response}\n").as_bytes()).and_then(|()| output.flush())
    };
    let (mut quit, no_lines) = (None::<Instant>, never());
    while !session.has_ended() || !session.is_idle() {
        while let Some(step) = session.step() {
            match step {
                Step::Run(line, signals) => drop(jobs.send((line, signals))),
                Step::Say(response) => write(response)?,
            }
        }
        // Any signal may have been raised since the worker last looked.
        worker.unpark();
        select_biased! {
            recv(quit.map_or_else(never, |quit| after(GRACE.saturating_sub(quit.elapsed())))) -> _ => {
                quit = None;
                session.stop_all();
            }
            recv(if session.is_full() || session.has_ended() { &no_lines } else { lines }) -> line => match line {
                Ok((line, bytes)) => {
                    session.hear(line, bytes);
                    quit = session.has_ended().then(Instant::now);
                }
                Err(_) => session.end(),
            },
            recv(answers) -> answer => match answer.map_err(io::Error::other)? {
                Some(response) => write(response)?,
                None => session.finish(),
            },
        }
    }
    Ok(())
}
