//! From bytes to text.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_rw::DecodingReader;

/// `bytes` as UTF-8. They are that too, unless a byte-order mark says UTF-16. What is neither becomes U+FFFD.
pub fn decoded(bytes: impl Read + Send) -> impl BufRead + Send {
    struct Lossy<R: BufRead>(DecodingReader<R>);

    impl<R: BufRead> Read for Lossy<R> {
        fn read(&mut self, text: &mut [u8]) -> std::io::Result<usize> {
            self.0.lossy().read(text)
        }
    }

    const BUFFER: usize = 1 << 16;
    let reader = DecodingReader::new(
        BufReader::with_capacity(BUFFER, bytes),
        encoding_rs::UTF_8.new_decoder(),
    );
    BufReader::with_capacity(BUFFER, Lossy(reader))
}
