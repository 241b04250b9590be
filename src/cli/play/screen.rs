//! Playing on the full screen, key by key.

use std::io::{self, Write};

use anyhow::Result;
use crossterm::event::KeyCode;
use crossterm::style::Stylize;
use quatre::{Column, Level};
use quatre_platform::message;

use super::history::History;
use super::picture::{self, plain};
use super::quiz::Quiz;
use super::state::PlayState;
use super::terminal::Terminal;
use crate::cli::common::said;
use crate::cli::signals;

/// Returns the rows that list the keys, for a game that goes on or `is_over`.
fn keys(is_over: bool) -> [String; 3] {
    let first = match is_over {
        true => message!("u undo"),
        false => {
            message!("← → choose   Enter or a digit: drop   u undo   h hint   s scores   + - level")
        }
    };
    [
        first,
        message!("x explain   w why, of the last move   r review   n new game or puzzle   q quit"),
        message!(", . step back and forward   Home start   End back to the game"),
    ]
    .map(said)
}

struct Screen {
    terminal: Terminal,
    state: PlayState,
    cursor: Column,
    shows_scores: bool,
    message: String,
    /// Whether the board fits in the terminal.
    is_shown: bool,
    /// The moves of each earlier game, which are printed when the user quits.
    records: Vec<String>,
}

/// Plays until the players leave, and then prints the moves of each game.
pub fn play(mut state: PlayState) -> Result<()> {
    state.stop = signals::on_termination()?;
    // The reader of keys would never return from a terminal that has been closed.
    signals::exit_when_output_closes();
    let cursor = Column::from_index((state.game().size().width() as u8 - 1) / 2);
    let terminal = Terminal::open(state.stop.clone())?;
    let mut screen = Screen {
        terminal,
        state,
        cursor,
        shows_scores: false,
        message: String::new(),
        is_shown: true,
        records: Vec::new(),
    };
    let result = screen.run();
    screen.keep_record();
    drop(screen.terminal);
    screen.records.iter().try_for_each(|record| writeln!(io::stdout(), "{record}"))?;
    result
}

impl Screen {
    fn run(&mut self) -> Result<()> {
        loop {
            self.draw()?;
            if self.state.is_computers_turn() {
                let played = self.state.computer_move();
                self.message = format!("{} {played}", self.message).trim_start().to_owned();
                continue;
            }
            match self.terminal.key(&self.state.stop)? {
                None | Some(KeyCode::Char('q' | 'Q')) => return Ok(()),
                _ if !self.is_shown => (),
                Some(KeyCode::Char(key @ ('r' | 'R' | 'x' | 'X' | 'w' | 'W'))) => {
                    self.terminal.draw(vec![plain(said(message!("Thinking...")))])?;
                    let (text, top) = match key.to_ascii_lowercase() {
                        // A review is shown from its end, where the summary is.
                        'r' => (self.state.review(), usize::MAX),
                        key => (self.state.explain(key == 'w'), 0),
                    };
                    self.state.check()?;
                    if !self.page(&text, top)? {
                        return Ok(());
                    }
                }
                Some(KeyCode::Null) => (),
                Some(key) => self.message = self.press(key),
            }
        }
    }

    /// Does what `key` asks, and returns the message to show.
    fn press(&mut self, key: KeyCode) -> String {
        let (width, level) = (self.state.game().size().width(), self.state.level().number());
        let step =
            |cursor: Column, by: usize| Column::from_index(((cursor.index() + by) % width) as u8);
        match key.as_char().map_or(key, |c| KeyCode::Char(c.to_ascii_lowercase())) {
            KeyCode::Left => self.cursor = step(self.cursor, width - 1),
            KeyCode::Right => self.cursor = step(self.cursor, 1),
            KeyCode::Enter | KeyCode::Down | KeyCode::Char(' ') => {
                return self.drop_stone(self.cursor);
            }
            KeyCode::Backspace | KeyCode::Char('u') => return self.state.undo(),
            KeyCode::PageUp | KeyCode::Char(',' | '<' | '[') => {
                return self.state.browse(History::back);
            }
            KeyCode::PageDown | KeyCode::Char('.' | '>' | ']') => {
                return self.state.browse(History::forward);
            }
            KeyCode::Home => return self.state.browse(History::rewind),
            KeyCode::End => return self.state.browse(History::return_to_game),
            KeyCode::Char('s') => self.shows_scores ^= true,
            KeyCode::Char('+' | '=') => *self.state.level() = Level::new(level + 1),
            KeyCode::Char('-') => *self.state.level() = Level::new(level - 1),
            KeyCode::Char('n') => {
                self.keep_record();
                if !self.state.rematch() {
                    return said(message!("No other such puzzle was found."));
                }
            }
            KeyCode::Char('h' | '?') => {
                let (column, text) = self.state.hint().unwrap_or((self.cursor, String::new()));
                self.cursor = column;
                return text;
            }
            KeyCode::Char(key) => {
                let notation = self.state.notation;
                let mut columns = self.state.game().size().columns();
                let named = columns.find(|&c| notation.label(c) == key.to_string());
                return named.map_or(
                    said(message!("The key {key} does nothing.", key = key.to_string())),
                    |column| self.drop_stone(column),
                );
            }
            _ => (),
        }
        String::new()
    }

    fn drop_stone(&mut self, column: Column) -> String {
        self.cursor = column;
        match self.state.play(column) {
            Err(_) if !self.state.is_over() => said(message!("That column is full.")),
            verdict => verdict.unwrap_or_default(),
        }
    }

    fn keep_record(&mut self) {
        if !self.state.main().moves().is_empty() {
            self.records.push(self.state.record());
        }
    }

    fn draw(&mut self) -> Result<()> {
        let level = self.state.level().number();
        let state = &self.state;
        let players = state.computer.map_or(said(message!("two players")), |own| {
            said(message!("the computer is {own}, level {level}", own, level))
        });
        let players = state.quiz.as_ref().map_or(players, Quiz::heading);
        let scores = (self.shows_scores && !state.is_over() && !state.is_computers_turn())
            .then(|| state.scores());
        state.check()?;
        let mut rows =
            vec![vec!["quatre".to_owned().bold(), format!("  {players}").stylize()], plain("")];
        let solved = scores.as_ref().and_then(|scores| scores.as_deref().ok());
        rows.extend(picture::board(state, self.cursor, solved));
        let legend =
            said(message!("Scores: + wins, 0 draws, - loses; the further from 0, the sooner."));
        let legend = scores.map_or(String::new(), |scores| scores.err().unwrap_or(legend));
        rows.push(vec![state.status().bold()]);
        // The board and the status line must fit on the screen. The rows below them may be cut off.
        let needed = (4 * state.game().size().width() + 3, rows.len() + 1);
        let texts =
            [self.message.clone(), state.place(), legend].into_iter().chain(keys(state.is_over()));
        rows.extend(texts.flat_map(|text| self.terminal.wrapped(&text)));
        let (width, height) = self.terminal.size();
        self.is_shown = width >= needed.0 && height >= needed.1;
        if !self.is_shown {
            let text = said(message!(
                "The terminal is too small: it needs {width}x{height}. q quits.",
                width = needed.0,
                height = needed.1
            ));
            rows = self.terminal.wrapped(&text);
        }
        Ok(self.terminal.draw(rows)?)
    }

    /// Shows `text` as a page that scrolls, from line `top`, until another key is pressed. Returns `false` if the user quits.
    fn page(&mut self, text: &str, mut top: usize) -> io::Result<bool> {
        loop {
            let page = self.terminal.size().1.max(2) - 1;
            let rows = self.terminal.wrapped(text);
            top = top.min(rows.len().saturating_sub(page));
            let mut rows: Vec<_> = rows.into_iter().skip(top).take(page).collect();
            rows.push(vec![
                said(message!("↑ ↓ scroll   any other key: back to the board")).reverse(),
            ]);
            self.terminal.draw(rows)?;
            top = match self.terminal.key(&self.state.stop)? {
                Some(KeyCode::Up) => top.saturating_sub(1),
                Some(KeyCode::Down) => top + 1,
                Some(KeyCode::PageUp) => top.saturating_sub(page),
                Some(KeyCode::PageDown) => top + page,
                Some(KeyCode::Null) => top,
                key => return Ok(key.is_some()),
            };
        }
    }
}
