//! Moves that are accepted read back as they are written, on any board and in any notation.
#![no_main]

use quatre::Size;
use quatre::internal::board::notation::{Notation, parse, write};

libfuzzer_sys::fuzz_target!(|input: (u8, u8, &str)| {
    let (width, notation, text) = input;
    let size = Size::new(4 + usize::from(width) % 9, 6, 4).unwrap();
    let (_, notation) = Notation::NAMES[usize::from(notation) % Notation::NAMES.len()];
    if let Ok(game) = parse(text, size, notation) {
        assert_eq!(parse(&write(&game, notation), game.size(), notation), Ok(game));
    }
});
