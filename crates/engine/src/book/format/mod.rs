//! The bytes of a book: a header, a directory of plies, and each ply's entries.

mod dense;
mod header;
mod numbers;
mod packed;
mod packing;
mod proof;
mod scores;
mod sections;
mod sparse;

pub use header::{Header, max_depth, opening, read_opening};
pub use packing::pack;
pub use proof::{ProofInfo, Proven};
pub use scores::{Scores, entry, may_hold};
pub use sections::{Contents, check, decode, encode};
