//! A session without threads, for a host that has an event loop of its own.

use std::time::Duration;

use quatre_board::Position;
use quatre_engine::Engine;
use quatre_solver::Stop;

use super::context::Context;
use super::executor::Executor;
use super::go::{Choose, Pace, Search};
use super::parse::parse;
use super::response::Response;
use super::session::{Session, Step};

/// How long a search without a limit runs before it returns to the host's event loop.
const SLICE: Duration = Duration::from_millis(80);

/// A protocol session that needs no threads, as in a browser. Each command runs to its end on the caller's thread, except that a
/// `go` without a limit runs in short slices, so that the caller can pass on `stop` between them.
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
    pub(super) context: Context,
    pub(super) session: Session,
    search: Option<Search>,
}

impl Dialogue {
    /// Creates a session in which `startpos` is `start`, such as the empty board of a [`Size`](crate::Size).
    pub fn new(engine: Engine, start: impl Into<Position>) -> Dialogue {
        Dialogue {
            context: Context::new(engine, start.into()),
            session: Session::default(),
            search: None,
        }
    }

    /// Handles one line from the host. `say` receives each answer, which may have several lines.
    pub fn hear(&mut self, line: &str, say: &dyn Fn(&str)) {
        self.hear_with(line, say, None);
    }

    /// Does what [`hear`](Self::hear) does. Another thread can end the command's work by raising `stop`.
    pub fn hear_until(&mut self, line: &str, say: &dyn Fn(&str), stop: &Stop) {
        self.session.shared_stop = Some(stop.clone());
        self.hear(line, say);
        self.session.shared_stop = None;
    }

    /// Runs one slice of the current search, if there is one. Returns `true` if the search needs another call.
    pub fn work(&mut self, say: &dyn Fn(&str)) -> bool {
        self.go_on(SLICE, say, None)
    }

    pub(super) fn hear_with(&mut self, line: &str, say: &dyn Fn(&str), choose: Option<Choose<'_>>) {
        let parsed = parse(line).transpose();
        parsed.into_iter().for_each(|parsed| self.session.hear(parsed, line.len()));
        // Without a thread there is no timer and no way to pause the input, so `quit` or a full queue stops all work at once.
        if std::mem::take(&mut self.session.has_quit) || self.session.is_full() {
            self.session.stop_all();
        }
        self.go_on(Duration::ZERO, say, choose);
    }

    fn go_on(&mut self, slice: Duration, say: &dyn Fn(&str), choose: Option<Choose<'_>>) -> bool {
        let send = |response: Response| say(&response.to_string());
        let mut executor =
            Executor { context: &mut self.context, search: &mut self.search, send: &send, choose };
        loop {
            let pace = executor.resume(Some(slice));
            if pace == Pace::Done {
                self.session.finish();
            }
            loop {
                match self.session.step() {
                    Some(Step::Say(response)) => send(response),
                    Some(Step::Run(line, signals)) => break executor.execute(line, &signals),
                    None => return pace == Pace::Running,
                }
            }
        }
    }
}
