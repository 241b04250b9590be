//! All that the solver sees of a book.

use crate::board::Position;
use crate::search::Score;

/// Exact scores that are known without a search.
pub trait Oracle: Send + Sync {
    /// No position with more stones than this is known.
    fn deepest(&self) -> usize;
    /// The score of `position`, if it is known.
    fn score(&self, position: &Position) -> Option<Score>;
}
