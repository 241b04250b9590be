//! The protocol around a function that chooses moves.

use std::cell::RefCell;
use std::io;

use quatre_board::{Column, Position, Size};
use quatre_platform::text::printable;

use super::command::Command;
use super::context::Context;
use super::executor::Executor;
use super::options;
use super::parse::parse;
use super::response::{Reply, Response};
use super::signals::Signals;
use crate::engine::Engine;

/// The options that say what the game is, and how it is written. A bot has no others.
const OPTIONS: [&str; 5] = ["Notation", "Width", "Height", "Connect", "UCI_Variant"];

/// Makes an engine of any function from a position to a move. It answers one line at a time.
///
/// ```
/// use quatre::{Column, Size, protocol::Bot};
///
/// let mut bot = Bot::new("leftmost", Size::STANDARD)?;
/// let answer = bot.answer("go movetime 100", |_position| Ok::<_, ()>(Column::from_index(0)));
/// assert_eq!(answer, Ok(Some("bestmove 1\n".to_owned())));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Bot {
    name: String,
    context: Context,
}

impl Bot {
    /// A bot called `name`, whose `startpos` is the empty board of `size`.
    pub fn new(name: &str, size: Size) -> io::Result<Bot> {
        Ok(Bot { name: printable(name), context: Context::new(Engine::with_table(1)?, size) })
    }

    /// The lines that answer `line`, or none after `quit`. For `go`, whatever its limits, it plays
    /// what `choose` returns, or passes its error on.
    pub fn answer<E>(
        &mut self,
        line: &str,
        choose: impl FnOnce(&Position) -> Result<Column, E>,
    ) -> Result<Option<String>, E> {
        let text = RefCell::new(String::new());
        let send = |response: Response| *text.borrow_mut() += &format!("{response}\n");
        let position = self.context.position().ok().filter(|position| position.outcome().is_none());
        match (parse(line).transpose(), position) {
            (None, _) => (),
            (Some(Ok(Command::Quit)), _) => return Ok(None),
            (Some(Ok(Command::Hello(dialect))), _) => {
                self.context.dialect = dialect;
                send(Response::Text(format!("id name {}", self.name)));
                let is_own = |line: &String| line.split(' ').any(|word| OPTIONS.contains(&word));
                options::advertise(self.context.size())
                    .filter(is_own)
                    .map(Response::Text)
                    .for_each(send);
                send(Response::Reply(Reply::Ok(dialect)));
            }
            (Some(Ok(Command::Go(..))), Some(position)) => {
                let word = self.context.notation.spell(&position, choose(&position)?);
                send(Response::Reply(Reply::BestMove(Some(word))));
            }
            (Some(Ok(Command::Go(..))), None) => send(Response::Reply(Reply::BestMove(None))),
            (Some(Ok(Command::SetOption(name, _))), _)
                if !OPTIONS.iter().any(|own| own.eq_ignore_ascii_case(&name)) => {}
            (Some(line), _) => Executor { context: &mut self.context, send: &send }
                .execute(line, &Signals::default()),
        }
        Ok(Some(text.into_inner()))
    }
}
