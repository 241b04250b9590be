//! The protocol without threads, for a host that has an event loop of its own.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::Duration;

use quatre_board::Size;
use quatre_platform::Instant;

use super::command::{Command, Go};
use super::context::Context;
use super::executor::Executor;
use super::parse::{Refusal, parse};
use super::response::{Reply, Response};
use super::signals::Signals;
use crate::engine::Engine;

/// The milliseconds of one slice of a search that has no limit.
const SLICE: u64 = 80;
/// The most commands that wait behind such a search. One more ends it.
const MOST_WAITING: usize = 1 << 12;

/// A session in which each command runs to its end on the caller's thread. Only a `go` with no limit
/// is cut into slices, between which `stop` can be heard.
///
/// ```
/// use quatre::{Engine, Size, protocol::Dialogue};
///
/// let (mut dialogue, said) = (Dialogue::new(Engine::new(), Size::STANDARD), std::cell::RefCell::new(Vec::new()));
/// let say = |text: &str| said.borrow_mut().push(text.to_owned());
/// dialogue.hear("go infinite", &say);
/// while dialogue.work(&say) {}
/// dialogue.hear("stop", &say);
/// assert_eq!(said.borrow().last().unwrap(), "bestmove 4");
/// ```
pub struct Dialogue {
    context: Context,
    search: Option<Search>,
    waiting: VecDeque<Result<Command, Refusal>>,
}

struct Search {
    go: Box<Go>,
    /// What to say when it ends, once a slice has run.
    answer: Option<Response>,
    is_done: bool,
}

fn is_endless(go: &Go) -> bool {
    go.infinite
        || go.ponder
        || [go.depth, go.nodes, go.movetime, go.times[0], go.times[1]].iter().all(Option::is_none)
}

impl Dialogue {
    /// A session in which `startpos` is the empty board of `size`.
    pub fn new(engine: Engine, size: Size) -> Dialogue {
        Dialogue { context: Context::new(engine, size), search: None, waiting: VecDeque::new() }
    }

    /// Takes one line of the host's. `say` gets each answer, which may have several lines.
    pub fn hear(&mut self, line: &str, say: &dyn Fn(&str)) {
        match parse(line).transpose() {
            None => (),
            Some(Ok(Command::Stop | Command::Quit)) => self.stop(say),
            Some(Ok(Command::IsReady)) if self.search.is_some() && self.waiting.is_empty() => {
                say(&Reply::ReadyOk.to_string())
            }
            Some(Ok(Command::PonderHit)) => {
                if let Some(Search { go, .. }) = self.search.take_if(|search| search.go.ponder) {
                    self.waiting.push_front(Ok(Command::Go(
                        Box::new(Go { ponder: false, ..*go }),
                        self.context.dialect,
                    )));
                }
            }
            Some(command) => {
                if self.waiting.len() >= MOST_WAITING {
                    self.stop(say);
                }
                self.waiting.push_back(command);
            }
        }
        self.go_on(say);
    }

    /// Runs a slice of the search, if there is one. Returns whether to call it again.
    pub fn work(&mut self, say: &dyn Fn(&str)) -> bool {
        self.slice(SLICE, say);
        if let Some(search) =
            self.search.take_if(|search| search.is_done && !search.go.infinite && !search.go.ponder)
        {
            search.answer.inspect(|answer| say(&answer.to_string()));
            self.go_on(say);
        }
        self.search.as_ref().is_some_and(|search| !search.is_done)
    }

    /// Ends the search, and each one that waits behind it.
    fn stop(&mut self, say: &dyn Fn(&str)) {
        while let Some(search) = &self.search {
            if search.answer.is_none() {
                self.slice(0, say);
            }
            self.search
                .take()
                .and_then(|search| search.answer)
                .inspect(|answer| say(&answer.to_string()));
            self.go_on(say);
        }
    }

    fn go_on(&mut self, say: &dyn Fn(&str)) {
        while self.search.is_none()
            && let Some(command) = self.waiting.pop_front()
        {
            match command {
                Ok(Command::Go(go, _)) if is_endless(&go) => {
                    self.search = Some(Search { go, answer: None, is_done: false })
                }
                command => Executor {
                    context: &mut self.context,
                    send: &|response| say(&response.to_string()),
                }
                .execute(command, &Signals::default()),
            }
        }
    }

    /// Searches for `time`, and says only what stood at its end.
    fn slice(&mut self, time: u64, say: &dyn Fn(&str)) {
        let Some(search) = self.search.as_mut().filter(|search| !search.is_done) else { return };
        let unknown = std::mem::take(&mut search.go.unknown);
        let go = Go {
            infinite: false,
            ponder: false,
            movetime: Some(time),
            times: [None; 2],
            unknown,
            ..*search.go.clone()
        };
        let (start, said, dialect) =
            (Instant::now(), RefCell::new(Vec::new()), self.context.dialect);
        let overhead = std::mem::take(&mut self.context.engine.settings().overhead);
        let send = |response: Response| {
            let mut said = said.borrow_mut();
            if matches!(&response, Response::Info(info) if info.place.unwrap_or(1) == 1) {
                said.retain(|earlier| !matches!(earlier, Response::Info(_)));
            }
            said.push(response);
        };
        Executor { context: &mut self.context, send: &send }
            .execute(Ok(Command::Go(Box::new(go), dialect)), &Signals::default());
        self.context.engine.settings().overhead = overhead;
        let mut said = said.into_inner();
        (search.answer, search.is_done) =
            (said.pop(), start.elapsed() < Duration::from_millis(time));
        said.iter().for_each(|response| say(&response.to_string()));
    }
}
