//! A host's line never panics, and a command reads back as it is printed.
#![no_main]

use quatre::protocol::Command;

libfuzzer_sys::fuzz_target!(|line: &str| {
    let Ok(command) = line.parse::<Command>() else { return };
    match (command.to_string().parse(), command) {
        // The dialect of a `go` shows only in its clocks.
        (Ok(Command::Go(again, _)), Command::Go(go, _)) => assert_eq!(go, again),
        (again, command) => assert_eq!(again, Ok(command)),
    }
});
