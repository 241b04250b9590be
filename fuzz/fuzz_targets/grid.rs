//! Cells that are accepted, in any of their forms, are the board that is displayed.
#![no_main]

use quatre::Size;
use quatre::internal::board::notation::grid::{Layout, parse};
use quatre::internal::board::notation::kaggle;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let size = Size::new(4, 4, 4).unwrap();
    let readings = [
        parse(text, size, Layout::Rows),
        parse(text, size, Layout::DataSet),
        kaggle::parse(text, size),
    ];
    for position in readings.into_iter().flatten() {
        assert_eq!(parse(&position.to_string(), size, Layout::Rows), Ok(position));
    }
});
