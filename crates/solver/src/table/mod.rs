//! The transposition table: what has been proven, by key.

mod bucket;
mod key;
mod staged;
pub mod store;

pub use bucket::INFINITY;
pub use key::Key;
pub use staged::StagedTable;
pub use store::Access;
