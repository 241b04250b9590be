//! The opening book of 7x6. It is a crate of its own, because it nearly fills the 10 MB that a package may have.

/// The bytes of the book.
pub static BYTES: &[u8] = include_bytes!("7x6.book");
