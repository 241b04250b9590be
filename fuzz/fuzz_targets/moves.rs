//! Checks that moves that parse read back unchanged once they are written, on any board and in any notation.
#![no_main]

use quatre::{Game, Notation, Size};

libfuzzer_sys::fuzz_target!(|input: (u8, u8, &str)| {
    let (width, notation, text) = input;
    let size = Size::new(4 + usize::from(width) % 9, 6, 4).unwrap();
    let (_, notation) = Notation::NAMES[usize::from(notation) % Notation::NAMES.len()];
    if let Ok(game) = Game::parse(text, size, notation) {
        assert_eq!(Game::parse(&game.write(notation), game.size(), notation), Ok(game));
    }
});
