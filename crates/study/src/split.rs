//! Splits positions into a training side and a test side, so that neither gives the other away.
//!
//! A row of a data set has the score of every move, so it gives away the scores of the positions one move later, and bounds those
//! one move earlier. A position's side therefore depends on the position alone, and the neighbours of test positions are on
//! neither side. Positions of one game are alike even when they lie further apart, so each game is also kept on one side.

use std::cmp::Reverse;
use std::collections::HashSet;

use quatre_board::{Game, Position};

use super::games::scramble;

/// One position in this many is a test position. Leaving out their neighbours keeps about half of all positions for training.
const RARITY: u32 = 16;

/// Tells whether `position` is for testing or for training, which is the same in every split data set. Returns `None` for a
/// position that is for neither, because it is one move from a test position.
pub fn is_for_testing(position: &Position) -> Option<bool> {
    let is_marked = |position: &Position| (scramble(position.key()) as u32) < u32::MAX / RARITY;
    let mut neighbours = position.children().map(|(_, child)| child).chain(position.parents());
    (is_marked(position) || !neighbours.any(|other| is_marked(&other))).then(|| is_marked(position))
}

/// The keys of a data set's positions, and of those that their games passed through, each as [training, test].
#[derive(Debug, Default)]
pub struct Sides {
    rows: [HashSet<u128>; 2],
    passed: [HashSet<u128>; 2],
}

impl Sides {
    /// Tells whether a test game (if `is_test`) or a training game must avoid position `key`, because the other set holds it.
    pub fn bars_game(&self, key: u128, is_test: bool) -> bool {
        self.rows[usize::from(!is_test)].contains(&key)
    }

    /// Tells whether position `key` is barred from the test set (if `is_test`) or the training set, as the other's games pass it.
    pub fn bars_row(&self, key: u128, is_test: bool) -> bool {
        self.passed[usize::from(!is_test)].contains(&key)
    }

    /// Adds the last position of `game` to the test or the training set, unless a game would then have positions in both, and
    /// returns whether it did. Positions with fewer than `first_ply` stones are ignored, so they must never be added.
    pub fn take(&mut self, game: &Game, is_test: bool, first_ply: usize) -> bool {
        let (mut moves, key) = (game.moves().iter(), game.position().key());
        let line = std::iter::successors(Some(game.start()), |at| at.play(*moves.next()?).ok());
        let keys: Vec<u128> =
            line.filter(|at| at.plies() >= first_ply).map(|at| at.key()).collect();
        let is_free =
            !self.bars_row(key, is_test) && !keys.iter().any(|&key| self.bars_game(key, is_test));
        if is_free {
            self.rows[usize::from(is_test)].insert(key);
            self.passed[usize::from(is_test)].extend(keys);
        }
        is_free
    }
}

/// Tells, for the last position of each game, whether it is for testing or for training. A position gets `None` if it is one move
/// from a test position, or if a game on the other side of the split passes through it.
pub fn split(games: &[Game]) -> Vec<Option<bool>> {
    let (mut sides, mut found) = (Sides::default(), vec![None; games.len()]);
    // The position with the most stones decides its game's side. Otherwise, one shared opening would decide for most games.
    let mut order: Vec<usize> = (0..games.len()).collect();
    order.sort_by_key(|&index| Reverse(games[index].position().plies()));
    for index in order {
        found[index] = is_for_testing(&games[index].position())
            .filter(|&is_test| sides.take(&games[index], is_test, 0));
    }
    found
}
