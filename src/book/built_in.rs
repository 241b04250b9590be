//! The books inside the library.

/// The bytes of each.
pub static BOOKS: &[&[u8]] = &[include_bytes!("../../books/7x6.book")];
