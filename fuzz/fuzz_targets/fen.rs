//! A FEN that is accepted reads back as it is written, in both styles.
#![no_main]

use quatre::Position;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(position) = text.parse::<Position>() {
        for text in [position.fen(), position.fairy_fen()] {
            assert_eq!(Position::parse(&text, position.size()), Ok(position));
        }
    }
});
