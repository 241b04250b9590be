//! Opening books: exact scores that are stored, and looked up in place. docs/book.md has the format.

mod build;
mod census;
mod deepen;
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
#[cfg(test)]
mod tests;
mod verify;

pub use build::{Job, Shard, build, merge};
pub use census::{Census, census};
pub use deepen::{Deepening, deepen};
pub use error::BookError;
pub use format::VERSION;
pub use pool::Progress;
pub use stored::Book;
pub use verify::{Findings, verify};
