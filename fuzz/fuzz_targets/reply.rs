//! An engine's output never panics the referee, and a reply reads back as it is printed.
#![no_main]

use quatre::protocol::{Reply};
use quatre_platform::text::{Lines};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for reply in Lines::new(bytes).flatten().flatten().filter_map(|line| Reply::parse(&line)) {
        assert_eq!(Reply::parse(&reply.to_string()), Some(reply));
    }
});
