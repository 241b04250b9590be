//! How good an engine is: by its moves in known positions, and by games against the levels.

mod ladder;
mod quiz;
mod report;

pub use ladder::{Ladder, levels};
pub use quiz::{Question, Quiz};
pub use report::Report;
