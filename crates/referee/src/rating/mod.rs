//! Rates an engine: asks it about positions, and plays it against quatre's levels. The caller judges the answers.

mod answers;
mod examiner;
mod ladder;

pub use answers::{Answers, Attempt};
pub use examiner::Examiner;
pub use ladder::{Ladder, Levels};
