//! Opening books: exact scores that are stored, and looked up in place. docs/book.md has the format.

mod build;
mod dense;
mod entries;
mod error;
mod format;
mod journal;
mod levels;
mod numbers;
mod pool;
mod sparse;
mod stored;

pub use build::{Job, Shard, build, merge};
pub use error::BookError;
pub use pool::Progress;
pub use stored::Book;
