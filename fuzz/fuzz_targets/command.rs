//! A host's line never panics, and a command reads back as it is printed.
#![no_main]

use quatre::internal::protocol::{Command, parse};

libfuzzer_sys::fuzz_target!(|line: &str| {
    match (parse(line), parse(line).map(|command| command.map(|c| parse(&c.to_string())))) {
        // The dialect of a `go` shows only in its clocks.
        (Ok(Some(Command::Go(go, _))), Ok(Some(Ok(Some(Command::Go(again, _)))))) => {
            assert_eq!(go, again)
        }
        (Ok(Some(command)), again) => assert_eq!(again, Ok(Some(Ok(Some(command))))),
        _ => (),
    }
});
