//! The table of reasons: what has been proven, by skyline.

mod bucket;
pub mod entry;
mod staged;
pub mod store;

pub use staged::StagedTable;
pub use store::Access;
