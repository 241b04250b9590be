//! Making books: building, deepening and merging, with a journal to resume from.

mod build;
mod deepen;
pub mod entries;
pub(super) mod journal;
mod merge;

pub use build::Build;
pub use merge::{merge, pack};
pub use quatre_platform::Shard;
