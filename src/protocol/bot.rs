//! The protocol around a function that chooses moves.

use std::cell::{Cell, RefCell};
use std::io;

use quatre_board::{Column, Position, Size};
use quatre_platform::text::printable;

use super::dialogue::Dialogue;
use quatre_engine::Engine;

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
pub struct Bot(Dialogue);

impl Bot {
    /// A bot called `name`, whose `startpos` is the empty board of `size`.
    pub fn new(name: &str, size: Size) -> io::Result<Bot> {
        let mut dialogue = Dialogue::new(Engine::with_table(1)?, size);
        dialogue.context.bot = Some(printable(name));
        Ok(Bot(dialogue))
    }

    /// The lines that answer `line`, or none after `quit`. For `go`, whatever its limits, it plays
    /// what `choose` returns, or passes its error on.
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
