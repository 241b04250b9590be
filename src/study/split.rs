//! Which positions may be for testing, and which for training.
//!
//! A row has the score of every move, so it gives away the positions one move on, and bounds those one
//! move back. Both kinds are therefore told by the position alone, with a gap between them.

use quatre_board::Position;

use super::games::scramble;

/// One position in so many may be for testing. That leaves about half of all for training.
const RARITY: u32 = 16;

/// Whether `position` is for testing or for training in every split data set. One that is a move from a test position is neither.
pub fn is_for_testing(position: &Position) -> Option<bool> {
    let is_marked = |position: &Position| (scramble(position.key()) as u32) < u32::MAX / RARITY;
    let mut neighbours = position.children().map(|(_, child)| child).chain(position.parents());
    (is_marked(position) || !neighbours.any(|other| is_marked(&other))).then(|| is_marked(position))
}
