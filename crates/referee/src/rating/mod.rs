//! Asking an engine about positions, and playing it against the levels. Whoever rates it judges the answers.

mod answers;
mod examiner;
mod ladder;

pub use answers::{Answers, Attempt};
pub use examiner::Examiner;
pub use ladder::{Ladder, Levels};
