//! Checks that reading a file of positions never panics, and that no item names a line that the file does not have.
#![no_main]

use quatre::records::{Reader, Reading};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count();
    assert!(Reader::new(bytes, Reading::default()).all(|(line, _)| line <= lines));
});
