//! The transposition table: what has been proven, by key.

mod staged;
mod store;

pub use staged::StagedTable;
pub use store::{Access, INFINITY, Key, REST_BITS, Table};
