//! The transposition table. It stores proven bounds with their reasons, in buckets that are chosen by the column heights.

mod bucket;
pub mod entry;
mod staged;
pub mod store;

pub use staged::StagedTable;
pub use store::Access;
