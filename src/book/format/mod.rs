//! The bytes of a book: a header, a directory of plies, and each ply's entries.

mod dense;
mod header;
mod numbers;
mod scores;
mod sections;
mod sparse;

pub use header::{Header, VERSION, max_depth, opening, read_opening};
pub use scores::{Scores, entry, may_hold};
pub use sections::{Section, check, decode, encode};
