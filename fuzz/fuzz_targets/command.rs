//! Checks that no line from a host makes a session panic, and that `isready` is still answered after it.
#![no_main]

use quatre::Size;
use quatre::protocol::Bot;

libfuzzer_sys::fuzz_target!(|line: &str| {
    // These commands are skipped, since they may search without limit or end the session.
    if ["solve", "analy", "perft", "explain", "quit"]
        .iter()
        .any(|word| line.to_ascii_lowercase().contains(word))
    {
        return;
    }
    let mut bot = Bot::new("fuzz", Size::STANDARD).unwrap();
    let mut answer = |line| {
        bot.answer(line, |position| position.children().next().map(|(column, _)| column).ok_or(()))
    };
    assert!(answer(line).is_ok());
    assert!(answer("isready").unwrap().unwrap().ends_with("readyok\n"));
});
