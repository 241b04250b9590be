//! Checks that any book build's journal that `merge` accepts gives a book that opens. Each record gets a valid checksum.
#![no_main]

use quatre::book::{Book, merge};

libfuzzer_sys::fuzz_target!(|records: Vec<(u32, i8)>| {
    let mut bytes = b"QUATREJN\x01\x00\x04\x04\x04".to_vec();
    for (number, tag) in records {
        let record = [&u128::from(number).to_le_bytes()[..], &[tag as u8]].concat();
        bytes.extend(record.iter().chain(&crc32fast::hash(&record).to_le_bytes()[..3]));
    }
    let book = std::env::temp_dir().join(format!("quatre-fuzz-{}", std::process::id()));
    let journal = book.with_extension("journal");
    std::fs::write(&journal, bytes).unwrap();
    if merge(std::slice::from_ref(&journal), &book).is_ok() {
        Book::open(&book).unwrap();
        std::fs::remove_file(book).unwrap();
    }
    std::fs::remove_file(journal).unwrap();
});
