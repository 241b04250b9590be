//! All that the solver sees of a book.

use quatre_board::Position;

use crate::terms::{Bounds, INFINITY, Score};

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

/// What the scores of the positions one move before an unfinished game say of it.
///
/// No move is worth more than the position that it is made in, and some move is worth as much. So a move is the best
/// if each other leads to a position that a different parent shows to be worse.
pub fn by_parents(book: &dyn Oracle, position: &Position) -> Bounds {
    let least = |child: &Position| {
        let by_parents = || child.parents().filter_map(|parent| Some(-book.score(&parent)?)).max();
        Score::at_sight(child).or_else(|| book.score(child)).or_else(by_parents)
    };
    let Some(lower) = least(position) else { return Bounds::between(-INFINITY, INFINITY) };
    let is_only_best = |parent: Position| {
        let is_worse =
            |child: Position| child.key() == position.key() || least(&child) > Some(lower);
        book.score(&parent) == Some(-lower) && parent.children().all(|(_, child)| is_worse(child))
    };
    Bounds {
        lower,
        upper: if position.parents().any(is_only_best) { lower } else { Score::new(INFINITY) },
    }
}
