//! From bytes to text.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, UTF_8};

const BUFFER: usize = 1 << 16;

/// Decodes `bytes` from UTF-8, or from UTF-16 if a byte-order mark says so, into UTF-8. Invalid bytes become U+FFFD.
pub fn decoded(bytes: impl Read + Send) -> impl BufRead + Send {
    let bytes = BufReader::with_capacity(BUFFER, bytes);
    BufReader::with_capacity(BUFFER, Decoded { bytes, decoder: Some(UTF_8.new_decoder()) })
}

/// A decoder that passes on text as soon as it arrives. Library readers wait for more bytes, and so hold back a short command.
struct Decoded<R> {
    bytes: R,
    /// The decoder, or `None` once the input has ended.
    decoder: Option<Decoder>,
}

impl<R: BufRead> Read for Decoded<R> {
    fn read(&mut self, text: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder {
            let bytes = self.bytes.fill_buf()?;
            let is_last = bytes.is_empty();
            let (_, read, written, _) = decoder.decode_to_utf8(bytes, text, is_last);
            self.bytes.consume(read);
            self.decoder.take_if(|_| is_last);
            if written > 0 {
                return Ok(written);
            }
        }
        Ok(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte at a time, and fails where a pipe would wait.
    struct Trickle(std::vec::IntoIter<u8>);

    impl Read for Trickle {
        fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            bytes[0] = self.0.next().ok_or(io::ErrorKind::WouldBlock)?;
            Ok(1)
        }
    }

    #[test]
    fn a_short_line_does_not_wait_for_the_next() {
        for (bytes, text) in [
            (&b"d\n"[..], "d\n"),
            (b"\n", "\n"),
            (b"\xef\xbb\xbf\xc3\xa9\n", "\u{e9}\n"),
            (b"\xff\xfed\0\n\0", "d\n"),
            (b"\xff\n", "\u{fffd}\n"),
        ] {
            let mut line = String::new();
            decoded(Trickle(Vec::from(bytes).into_iter())).read_line(&mut line).unwrap();
            assert_eq!(line, text);
        }
    }
}
