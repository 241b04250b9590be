//! A session without threads, for a host that has an event loop of its own.

use std::time::Duration;

use quatre_board::Size;

use super::command::Command;
use super::context::Context;
use super::executor::{Choose, Executor};
use super::go::Pace;
use super::parse::parse;
use super::response::Response;
use super::session::{Session, Step};
use quatre_engine::Engine;

/// One slice of a search that has no limit.
const SLICE: Duration = Duration::from_millis(80);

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
    pub(super) context: Context,
    pub(super) session: Session,
}

impl Dialogue {
    /// A session in which `startpos` is the empty board of `size`.
    pub fn new(engine: Engine, size: Size) -> Dialogue {
        Dialogue { context: Context::new(engine, size), session: Session::default() }
    }

    /// Takes one line of the host's. `say` gets each answer, which may have several lines.
    pub fn hear(&mut self, line: &str, say: &dyn Fn(&str)) {
        self.hear_with(line, say, None);
    }

    /// Runs a slice of the search, if there is one. Returns whether to call it again.
    pub fn work(&mut self, say: &dyn Fn(&str)) -> bool {
        self.go_on(SLICE, say, None)
    }

    pub(super) fn hear_with(&mut self, line: &str, say: &dyn Fn(&str), choose: Option<Choose<'_>>) {
        let parsed = parse(line).transpose();
        let is_quit = parsed == Some(Ok(Command::Quit));
        parsed.into_iter().for_each(|parsed| self.session.hear(parsed, line.len()));
        // With no clock of its own, it cannot give finite work any time after `quit`, or behind a flood.
        if is_quit || self.session.is_full() {
            self.session.stop_all();
        }
        self.go_on(Duration::ZERO, say, choose);
    }

    fn go_on(&mut self, slice: Duration, say: &dyn Fn(&str), choose: Option<Choose<'_>>) -> bool {
        let send = |response: Response| say(&response.to_string());
        let mut executor = Executor { context: &mut self.context, send: &send, choose };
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
