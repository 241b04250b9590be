//! Taking over the terminal for a full-screen game, and restoring it afterwards.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::{Print, PrintStyledContent, StyledContent, Stylize};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use quatre::Stop;

/// One row of the screen, as pieces of styled text.
pub type Row = Vec<StyledContent<String>>;

/// The alternate screen in raw mode. Dropping it gives the terminal back as it was.
pub struct Terminal(Receiver<io::Result<Event>>);

impl Terminal {
    /// Takes over the terminal. Ctrl-C raises `stop` at once, even while nobody asks for a key.
    pub fn open(stop: Stop) -> io::Result<Terminal> {
        // A panic's message must come after the terminal is back, or nobody would see it.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        let (send, events) = mpsc::channel();
        let terminal = Terminal(events);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        // In raw mode, Ctrl-C is a key like any other, and sends no signal.
        let interrupt = Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL));
        let pass_on = move |event: io::Result<Event>| {
            if event.as_ref().is_ok_and(|event| *event == interrupt) {
                stop.raise();
            }
            send.send(event)
        };
        std::thread::Builder::new()
            .spawn(|| std::iter::repeat_with(event::read).try_for_each(pass_on))?;
        Ok(terminal)
    }

    /// Returns the terminal's width and height in characters, or 80 by 24 if they are unknown.
    pub fn size(&self) -> (usize, usize) {
        let (columns, rows) = terminal::size().unwrap_or_default();
        if rows > 0 { (columns.into(), rows.into()) } else { (80, 24) }
    }

    /// Wraps `text` into rows that fit the terminal. An indented line is part of a board or a table, so it is cut off instead.
    pub fn wrapped(&self, text: &str) -> Vec<Row> {
        // A row begins with a space, and its last cell is cleared.
        let room = self.size().0.saturating_sub(2).max(1);
        let rows = |line: &str| -> Vec<String> {
            match line.starts_with(' ') && line.chars().count() > room {
                true => vec![line.chars().take(room - 1).chain(['…']).collect()],
                false => textwrap::wrap(line, room).into_iter().map(String::from).collect(),
            }
        };
        text.trim_end().split('\n').flat_map(rows).map(|row| vec![row.stylize()]).collect()
    }

    pub fn draw(&self, rows: Vec<Row>) -> io::Result<()> {
        let mut frame = Vec::new();
        for (y, row) in (0..).zip(rows.into_iter().take(self.size().1)) {
            queue!(frame, cursor::MoveTo(0, y), Print(" "))?;
            row.into_iter().try_for_each(|span| queue!(frame, PrintStyledContent(span)))?;
            queue!(frame, Clear(ClearType::UntilNewLine))?;
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        io::stdout().write_all(&frame).and_then(|()| io::stdout().flush())
    }

    /// Waits for the next key. Returns `KeyCode::Null` if the window was resized, and `None` at Ctrl-C, Ctrl-D or `stop`.
    pub fn key(&self, stop: &Stop) -> io::Result<Option<KeyCode>> {
        while !stop.is_raised() {
            match self.0.recv_timeout(Duration::from_millis(100)).ok().transpose()? {
                Some(Event::Key(key)) if key.kind == KeyEventKind::Release => (),
                Some(Event::Key(key)) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                    match key.code {
                        KeyCode::Char('c' | 'd') => break,
                        _ => return Ok(Some(KeyCode::Null)),
                    }
                }
                Some(Event::Key(key)) => return Ok(Some(key.code)),
                Some(Event::Resize(..)) => return Ok(Some(KeyCode::Null)),
                _ => (),
            }
        }
        Ok(None)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ =
            execute!(io::stdout(), cursor::Show, terminal::EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
