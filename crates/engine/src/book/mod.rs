//! Opening books and proofs: exact scores and bounds that are stored in a file. docs/book.md has the format.
//!
//! To follow the source, read `stored.rs` first, which has [`Book`]. `builder` makes books, and `proving` makes proofs.
//!
//! ```
//! use quatre::book::{Book, Build};
//! use quatre::{Position, Size, Solver};
//!
//! let (folder, size) = (tempfile::tempdir()?, Size::new(6, 4, 4)?);
//! let path = folder.path().join("6x4.book");
//! Build::new(&path, size).cover(2, &mut |_done, _total| ())?;
//!
//! let book = Book::open(&path)?;
//! assert_eq!(book.score(&Position::new(size)).map(|score| score.value()), Some(-1));
//! Solver::new().set_book(Some(book));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod census;
mod error;
mod format;
mod kinds;
mod passed;
mod plies;
mod proving;
mod stored;
#[cfg(test)]
mod tests;
mod verify;

pub use builder::{Build, Shard, merge, pack};
pub use census::Census;
pub use error::BookError;
pub use format::ProofInfo;
pub use proving::{Certify, Jobs, Prove, Strip};
pub use stored::Book;
pub use verify::{Findings, Verify};
