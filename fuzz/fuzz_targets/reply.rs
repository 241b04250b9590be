//! Checks that no output of an engine makes the referee panic, and that a parsed move is one word.
#![no_main]

use quatre::text::Lines;
use quatre_referee::hosting::Reply;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for reply in Lines::new(bytes).flatten().flatten().filter_map(|line| Reply::parse(&line)) {
        assert!(
            !matches!(reply, Reply::BestMove(Some(word)) if word.contains(char::is_whitespace))
        );
    }
});
