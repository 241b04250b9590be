//! Which scores a book may hold.

use std::collections::BTreeMap;

use quatre_board::{Position, Size, lines};
use quatre_solver::Score;

/// The scores of one ply, by [`Position::key`].
pub type Scores = BTreeMap<u128, Score>;

/// Decodes `key`. Returns `None` if it is not a valid key, or if a book may not hold that position with `score`.
pub fn entry(size: Size, key: u128, score: Score) -> Option<Position> {
    let position = Position::from_key(size, key);
    (position.key() == key && may_hold(size, &position, score)).then_some(position)
}

/// Tells whether a book may store `score` for `position`: the score is possible, the game is not over, and there is no win in
/// one.
pub fn may_hold(size: Size, position: &Position, score: Score) -> bool {
    position.size() == size
        && position.board().mover.count_ones() as usize == position.plies() / 2
        && in_range(size, score.value())
        && Score::at_sight(position).is_none()
        && lines::any_within(position.board().geometry, position.board().mover) == 0
}

/// Tells whether `score` is possible on a board of `size`.
pub fn in_range(size: Size, score: i32) -> bool {
    score.unsigned_abs() as usize <= size.cells() / 2
}
