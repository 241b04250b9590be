//! A FEN that is accepted reads back as it is written, in both styles.
#![no_main]

use quatre::internal::board::notation::fen;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(position) = fen::parse(text, 4) {
        assert_eq!(fen::parse(&fen::write(&position), 4), Ok(position));
        assert_eq!(fen::parse(&fen::write_fairy(&position), 4), Ok(position));
    }
});
