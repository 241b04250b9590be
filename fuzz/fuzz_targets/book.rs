//! Checks that any bytes that open as a book can be read whole. A valid checksum is appended, so that random input gets that far.
#![no_main]

use quatre::Position;
use quatre::book::Book;

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let mut bytes = [b"QUATREBK\x01\x00", body].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    if let Ok(book) = Book::from_bytes(bytes) {
        book.score(&Position::new(book.size()));
        for (position, score) in book.entries() {
            book.score(&position);
            assert!(score.value().unsigned_abs() as usize <= book.size().cells() / 2);
        }
    }
});
