//! Turns a function that chooses moves into an engine that speaks the protocol.

use std::cell::{Cell, RefCell};
use std::io;

use quatre_board::{Column, Position, Size};
use quatre_engine::Engine;
use quatre_platform::text::printable;

use super::dialogue::Dialogue;

/// An engine whose moves come from a function of yours. It answers the protocol one line at a time.
///
/// ```
/// use quatre::{Column, Size, protocol::Bot};
///
/// let mut bot = Bot::new("leftmost", Size::STANDARD)?;
/// let answer = bot.answer("go movetime 100", |_position| Ok::<_, ()>(Column::from_index(0)));
/// assert_eq!(answer, Ok(Some("bestmove 1\n".to_owned())));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Bot(Dialogue);

impl Bot {
    /// Creates a bot called `name`, for which `startpos` is the empty board of `size`.
    pub fn new(name: &str, size: Size) -> io::Result<Bot> {
        let mut dialogue = Dialogue::new(Engine::with_table(1)?, size);
        dialogue.context.bot = Some(printable(name));
        Ok(Bot(dialogue))
    }

    /// Returns the bot's answer to `line`, or `None` after `quit`. For `go`, the bot ignores the limits and plays the move that
    /// `choose` returns. An error from `choose` is passed on.
    pub fn answer<E>(
        &mut self,
        line: &str,
        choose: impl FnMut(&Position) -> Result<Column, E>,
    ) -> Result<Option<String>, E> {
        let (text, choose, failure) =
            (RefCell::new(String::new()), RefCell::new(choose), Cell::new(None));
        let choose = |position: &Position| {
            choose.borrow_mut()(position).map_err(|error| failure.set(Some(error))).ok()
        };
        self.0.hear_with(line, &|said| text.borrow_mut().extend([said, "\n"]), Some(&choose));
        failure.take().map_or(Ok((!self.0.session.has_ended()).then(|| text.take())), Err)
    }
}
