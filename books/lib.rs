//! The books that are built into quatre. They are a crate of their own, because a package may have only 10 MB.

/// The bytes of the built-in books: scores for 7x6, and for other boards a proof cut down to the moves that are hard to find.
pub static BOOKS: &[&[u8]] = &[
    quatre_standard_book::BYTES,
    include_bytes!("8x7.book"),
    include_bytes!("8x6.book"),
    include_bytes!("7x8.book"),
    include_bytes!("9x6.book"),
    include_bytes!("9x7.book"),
    include_bytes!("7x7.book"),
    include_bytes!("12x4.book"),
    include_bytes!("10x5.book"),
    include_bytes!("11x4.book"),
    include_bytes!("6x9.book"),
    include_bytes!("9x5.book"),
    include_bytes!("10x4.book"),
    include_bytes!("6x8.book"),
    include_bytes!("5x10.book"),
    include_bytes!("5x9.book"),
    include_bytes!("8x5.book"),
    include_bytes!("9x4.book"),
    include_bytes!("6x7.book"),
    include_bytes!("7x5.book"),
    include_bytes!("5x8.book"),
    include_bytes!("8x8.book"),
    include_bytes!("13x4.book"),
];
