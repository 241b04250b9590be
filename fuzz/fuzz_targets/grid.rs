//! Checks that a board that parses from a list of cells, in any order, reads back unchanged from its diagram.
#![no_main]

use quatre::records::{Form, Reading};
use quatre::{Position, Size};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut reading = Reading::default();
    reading.size = Size::new(4, 4, 4).unwrap();
    for form in [Form::Auto, Form::RowsDown, Form::RowsUp, Form::ColumnsDown, Form::ColumnsUp] {
        reading.form = form;
        if let Ok(game) = reading.parse(text) {
            assert_eq!(
                Position::parse(&game.position().to_string(), reading.size),
                Ok(game.position())
            );
        }
    }
});
