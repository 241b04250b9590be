//! Lines from a stream that may hold anything.

use std::io::{self, BufRead};

/// The most bytes in a line.
pub const MAX_LINE: usize = 16 * 1024;

/// The reason why a line cannot be used as text. Each variant holds the beginning of the line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextError {
    /// The line is longer than the limit.
    TooLong(String),
    /// The line has bytes that are not valid text.
    NotText(String),
}

impl From<TextError> for super::Message {
    fn from(error: TextError) -> Self {
        match error {
            TextError::TooLong(_) => {
                crate::message!("the line is longer than {most} bytes", most = MAX_LINE)
            }
            TextError::NotText(_) => crate::message!("the line is not UTF-8 text"),
        }
    }
}

crate::worded!(TextError);

impl TextError {
    /// Returns the line, as far as it could be read.
    pub fn text(&self) -> &str {
        let (TextError::TooLong(text) | TextError::NotText(text)) = self;
        text
    }
}

/// An iterator over the lines of a stream, in constant memory. LF, CRLF and CR all end a line. A line of more than 16,384 bytes
/// is an error.
pub struct Lines<R> {
    reader: R,
    after_return: bool,
    /// Whether the rest of a line that is too long is still to be skipped.
    is_skipping: bool,
    limit: usize,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R) -> Lines<R> {
        Lines { reader, after_return: false, is_skipping: false, limit: MAX_LINE }
    }

    /// Reads the lines of `reader`, with a `limit` in bytes on their length instead of the default.
    #[doc(hidden)]
    pub fn with_limit(reader: R, limit: usize) -> Lines<R> {
        Lines { limit, ..Lines::new(reader) }
    }

    /// Reads the next line, or just enough of it to show that it is too long.
    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        while line.len() <= self.limit {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                return Ok(Some(line).filter(|line| !line.is_empty()));
            }
            let start = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            let end = buffer[start..].iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let (stop, length) = (end.map_or(buffer.len(), |end| start + end), buffer.len());
            if !self.is_skipping {
                line.extend(&buffer[start..stop]);
            }
            self.after_return = buffer.get(stop) == Some(&b'\r');
            self.reader.consume(length.min(stop + 1));
            if end.is_some() && !std::mem::take(&mut self.is_skipping) {
                return Ok(Some(line));
            }
        }
        self.is_skipping = true;
        Ok(Some(line))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Result<String, TextError>>;

    fn next(&mut self) -> Option<Self::Item> {
        let limit = self.limit;
        let text = |bytes: Vec<u8>| {
            let is_long = bytes.len() > limit;
            let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
            match () {
                _ if is_long => Err(TextError::TooLong(text)),
                _ if text.contains('\0') || text.contains(char::REPLACEMENT_CHARACTER) => {
                    Err(TextError::NotText(text))
                }
                _ => Ok(text),
            }
        };
        self.read().map(|line| line.map(text)).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_do_not_depend_on_how_the_bytes_arrive() {
        let bytes =
            [b"\xef\xbb\xbfa\r\n\r\nb\rc\n", &[b'x'; 3 * MAX_LINE][..], b"\r\n\xff\nd"].concat();
        for capacity in [1, 2, 3, 4096, 1 << 20] {
            let lines = Lines::new(io::BufReader::with_capacity(capacity, &bytes[..]));
            let lines: Vec<_> =
                lines.map(|line| line.unwrap().unwrap_or_else(|e| e.to_string())).collect();
            let long = "the line is longer than 16384 bytes";
            assert_eq!(lines, ["a", "", "b", "c", long, "the line is not UTF-8 text", "d"]);
        }
    }
}
