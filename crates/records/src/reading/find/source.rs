//! Buffers a file's text, so that the reader can look ahead.

use std::io::{ErrorKind, Read};

use quatre_platform::message;
use quatre_platform::text::Message;
use serde_json::Value;

use crate::reading::pick::bad_json;

/// The most bytes in one record of JSON or one row of a table.
pub const MAX_RECORD: usize = 16 << 20;
const CHUNK: usize = 1 << 16;

/// A buffered input whose text can be examined before it is consumed. CR and CRLF line endings are turned into LF.
pub struct Source<R: ?Sized> {
    buffer: Vec<u8>,
    start: usize,
    after_return: bool,
    is_live: bool,
    has_ended: bool,
    /// The number of the next line, counting from 1. `taken` is the number of bytes that have been consumed.
    pub line: usize,
    pub taken: usize,
    /// The message of the I/O error that ended the input, if any did.
    pub failure: Option<Message>,
    input: R,
}

impl<R: Read> Source<R> {
    pub fn new(input: R, is_live: bool) -> Source<R> {
        Source {
            input,
            buffer: Vec::new(),
            start: 0,
            after_return: false,
            is_live,
            has_ended: false,
            line: 1,
            taken: 0,
            failure: None,
        }
    }
}

impl Source<dyn Read + '_> {
    fn rest(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Reads another chunk of the input, waiting if necessary. Returns false once the input has ended.
    fn fill(&mut self) -> bool {
        let mut chunk = [0; CHUNK];
        self.buffer.drain(..std::mem::take(&mut self.start));
        match if self.has_ended { Ok(0) } else { self.input.read(&mut chunk) } {
            Ok(0) => self.has_ended = true,
            Ok(count) => self.buffer.extend(chunk[..count].iter().filter_map(|&byte| {
                let is_second_half =
                    std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n';
                (!is_second_half).then_some(if byte == b'\r' { b'\n' } else { byte })
            })),
            Err(error) if error.kind() == ErrorKind::Interrupted => (),
            Err(error) => (self.has_ended, self.failure) = (true, Some(Message::verbatim(error))),
        }
        !self.has_ended
    }

    /// Tells whether the next line can be looked at without waiting for a live writer, which may itself be waiting for an answer.
    pub fn is_flowing(&self) -> bool {
        !self.is_live || !self.rest().trim_ascii_start().is_empty()
    }

    /// Returns the offset of the end of the line that begins at offset `from`. A line longer than `limit` is cut one byte past
    /// it.
    fn end_of_line(&mut self, from: usize, limit: usize) -> Option<usize> {
        let mut end = from;
        loop {
            let rest = self.rest().get(end..).unwrap_or_default();
            let found = rest.iter().take(from + limit + 1 - end).position(|&byte| byte == b'\n');
            end = (end + found.unwrap_or(rest.len())).min(from + limit + 1);
            if found.is_some() || end > from + limit {
                return Some(end);
            } else if !self.fill() {
                return (end > from).then_some(end);
            }
        }
    }

    /// Returns the line `index` lines ahead without consuming it, cut one byte past `limit`. Unless `must` is set, a line of live
    /// input that has not begun to arrive gives `None`.
    pub fn peek(&mut self, index: usize, limit: usize, must: bool) -> Option<String> {
        let from = (0..index).try_fold(0, |from, _| Some(self.end_of_line(from, limit)? + 1))?;
        let end = (must || !self.is_live || from < self.rest().len())
            .then(|| self.end_of_line(from, limit))??;
        let line = String::from_utf8_lossy(&self.rest()[from..end]);
        Some(line.trim_start_matches('\u{feff}').to_owned())
    }

    /// Consumes `count` bytes that are already in the buffer.
    pub fn skip(&mut self, count: usize) {
        self.line += self.rest()[..count].iter().filter(|&&byte| byte == b'\n').count();
        (self.start, self.taken) = (self.start + count, self.taken + count);
    }

    /// Consumes bytes while they are `unwanted`, and returns the next byte without consuming it.
    pub fn skip_while(&mut self, unwanted: impl Fn(u8) -> bool) -> Option<u8> {
        loop {
            self.skip(self.rest().iter().take_while(|&&byte| unwanted(byte)).count());
            if !self.rest().is_empty() || !self.fill() {
                return self.rest().first().copied();
            }
        }
    }

    /// Consumes `count` lines, however long they are.
    pub fn skip_lines(&mut self, count: usize) {
        (0..count).for_each(|_| _ = self.skip_while(|byte| byte != b'\n').map(|_| self.skip(1)));
    }

    /// Parses the next JSON value without consuming it, and returns its length in bytes too. Gives `None` if that exceeds
    /// `limit`.
    pub fn json(&mut self, limit: usize) -> Result<Option<(Value, usize)>, Message> {
        loop {
            let text = &self.rest()[..self.rest().len().min(limit)];
            let mut values = serde_json::Deserializer::from_slice(text).into_iter::<Value>();
            match values.next() {
                // A number may go on in the next chunk.
                Some(Ok(value)) if !value.is_number() || values.byte_offset() < text.len() => {
                    return Ok(Some((value, values.byte_offset())));
                }
                Some(Err(cause)) if !cause.is_eof() => {
                    return Err(bad_json(&cause));
                }
                _ if text.len() == limit => return Ok(None),
                _ => (),
            }
            if !self.fill() {
                return Err(message!("a bracket is never closed"));
            }
        }
    }
}
