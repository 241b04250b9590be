//! Which positions may be for testing, and which for training.
//!
//! A row has the score of every move, so it gives away the positions one move on, and bounds those one
//! move back. Both kinds are therefore told by the position alone, with a gap between them.
//! Positions of one game are alike even when they lie further apart, so a set also keeps each game on one side.

use std::cmp::Reverse;
use std::collections::HashSet;

use quatre_board::{Game, Position};

use super::games::scramble;

/// One position in so many may be for testing. That leaves about half of all for training.
const RARITY: u32 = 16;

/// Whether `position` is for testing or for training in every split data set. One that is a move from a test position is neither.
pub fn is_for_testing(position: &Position) -> Option<bool> {
    let is_marked = |position: &Position| (scramble(position.key()) as u32) < u32::MAX / RARITY;
    let mut neighbours = position.children().map(|(_, child)| child).chain(position.parents());
    (is_marked(position) || !neighbours.any(|other| is_marked(&other))).then(|| is_marked(position))
}

/// The rows that one set has taken, for training and for testing, and the positions that their games went through.
#[derive(Debug, Default)]
pub struct Sides {
    rows: [HashSet<u128>; 2],
    passed: [HashSet<u128>; 2],
}

impl Sides {
    /// Whether the position with `key` is a row of the other side, so that no game of this side may go through it.
    pub fn bars_game(&self, key: u128, is_test: bool) -> bool {
        self.rows[usize::from(!is_test)].contains(&key)
    }

    /// Whether a game of the other side went through the position with `key`, so that it cannot be a row of this side.
    pub fn bars_row(&self, key: u128, is_test: bool) -> bool {
        self.passed[usize::from(!is_test)].contains(&key)
    }

    /// Takes the last position of `game` as a row, unless that would put a game on both sides, and returns whether it did.
    /// No row of the set may have fewer stones than `first_ply`.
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

/// Says of the last position of each game whether it is for testing. A position gets no side if it is next to a
/// test position, or if a game of the other side goes through it.
pub fn split(games: &[Game]) -> Vec<Option<bool>> {
    let (mut sides, mut found) = (Sides::default(), vec![None; games.len()]);
    // The latest position of a game chooses its side. Otherwise, one opening would choose for most games.
    let mut order: Vec<usize> = (0..games.len()).collect();
    order.sort_by_key(|&index| Reverse(games[index].position().plies()));
    for index in order {
        found[index] = is_for_testing(&games[index].position())
            .filter(|&is_test| sides.take(&games[index], is_test, 0));
    }
    found
}
