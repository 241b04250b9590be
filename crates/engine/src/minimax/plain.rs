//! Min-Max as in the textbook. The fast search must always agree with it.

use quatre_board::Position;

use super::{Evaluation, Worth};

/// Returns the value of `position` for the player Max, who is to move, looking `depth` plies ahead.
pub fn max(position: &Position, depth: usize, evaluation: Evaluation) -> Worth {
    leaf(position, depth, evaluation).unwrap_or_else(|| {
        let children = position.children().map(|(_, child)| min(&child, depth - 1, evaluation));
        children.fold(-Worth::INFINITY, Worth::max)
    })
}

/// Returns the value of `position` for the player Max, when the opponent Min is to move.
pub fn min(position: &Position, depth: usize, evaluation: Evaluation) -> Worth {
    leaf(position, depth, evaluation).map(|for_min| -for_min).unwrap_or_else(|| {
        let children = position.children().map(|(_, child)| max(&child, depth - 1, evaluation));
        children.fold(Worth::INFINITY, Worth::min)
    })
}

/// Returns the value for the mover if the search ends here, because the game is over or no depth is left.
pub fn leaf(position: &Position, depth: usize, evaluation: Evaluation) -> Option<Worth> {
    Worth::of_finished(position)
        .or_else(|| (depth == 0).then(|| Worth::points(evaluation.of(position))))
}
