//! The lines of a file, with a look ahead.

use std::collections::VecDeque;
use std::io::BufRead;

use quatre_platform::text::{Lines, TextError};

/// The most bytes in a record of JSON or PGN. Any other line has the limit of the protocol.
pub const MAX_RECORD: usize = 16 << 20;

/// A line and its number, from 1.
pub type Line = (usize, Result<String, TextError>);

/// Lines that can be looked at before they are taken.
pub struct Source<R> {
    lines: Lines<R>,
    ahead: VecDeque<Line>,
    read: usize,
    is_live: bool,
    /// The error that ended the input.
    pub failure: Option<String>,
}

impl<R: BufRead> Source<R> {
    pub fn new(input: R, is_live: bool) -> Source<R> {
        Source {
            lines: Lines::with_limit(input, MAX_RECORD),
            ahead: VecDeque::new(),
            read: 0,
            is_live,
            failure: None,
        }
    }

    /// The next line, however long that takes.
    pub fn next(&mut self) -> Option<Line> {
        self.ahead.pop_front().or_else(|| self.read())
    }

    /// Whether a look at the next line would not hold up a writer who waits for an answer.
    pub fn is_flowing(&self) -> bool {
        !self.ahead.is_empty() || !self.is_live || self.lines.has_more()
    }

    /// The text of the line `index` places ahead. Unless `must` is set, only if it has arrived.
    pub fn peek(&mut self, index: usize, must: bool) -> Option<&str> {
        while self.ahead.len() <= index && (must || !self.is_live || self.lines.has_more()) {
            let line = self.read()?;
            self.ahead.push_back(line);
        }
        self.ahead.get(index)?.1.as_deref().ok()
    }

    /// Takes the next line if `wanted` makes something of it.
    pub fn take_if<T>(&mut self, must: bool, wanted: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let found = wanted(self.peek(0, must)?)?;
        self.next().map(|_| found)
    }

    fn read(&mut self) -> Option<Line> {
        let line = self.lines.next().filter(|_| self.failure.is_none())?;
        self.read += 1;
        Some((self.read, line.map_err(|error| self.failure = Some(error.to_string())).ok()?))
    }
}
