//! Checks that any position that parses reads back unchanged from its FEN, in quatre's style and in Fairy-Stockfish's.
#![no_main]

use quatre::Position;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(position) = text.parse::<Position>() {
        for text in [position.fen(), position.fairy_fen()] {
            assert_eq!(Position::parse(&text, position.size()), Ok(position));
        }
    }
});
