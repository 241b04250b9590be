//! The books inside the library.

/// The bytes of each.
pub static BOOKS: &[&[u8]] = &[
    include_bytes!("../../books/7x6.book"),
    include_bytes!("../../books/8x7.book"),
    include_bytes!("../../books/8x6.book"),
    include_bytes!("../../books/7x8.book"),
];
