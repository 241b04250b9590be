//! All that the solver sees of a book.

use quatre_board::Position;

use crate::terms::{Bounds, Score};

/// Scores and bounds that are known without a search.
pub trait Oracle: Send + Sync {
    /// No position with more stones than this has a score.
    fn deepest(&self) -> usize;
    /// The score of `position`, if it is known.
    fn score(&self, position: &Position) -> Option<Score>;
    /// Whether it has any bounds.
    fn has_bounds(&self) -> bool;
    /// Whether they were filled out, so that a short search finishes every line of their strategy.
    fn is_filled_out(&self) -> bool;
    /// Those of a settled `position`, in which no move is forced.
    fn bounds(&self, position: &Position) -> Option<Bounds>;
}
