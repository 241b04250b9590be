//! A ply with few entries: their keys in order, then a byte for each score.

use quatre_board::{Position, Size};
use quatre_solver::Score;

use super::numbers::{self, Numbers};
use super::scores::Scores;

/// Returns the length in bytes of `count` entries.
pub fn length(size: Size, count: usize) -> usize {
    count * (numbers::width(size) + 1)
}

pub fn write(size: Size, scores: &Scores, out: &mut Vec<u8>) {
    numbers::write(size, scores.keys().copied(), out);
    out.extend(scores.values().map(|score| score.value() as u8));
}

pub fn score(count: usize, bytes: &[u8], position: &Position) -> Option<Score> {
    let (keys, scores) = Numbers::split(position.size(), count, bytes);
    keys.find(position.key()).map(|index| decode(scores[index]))
}

pub fn entries(size: Size, count: usize, bytes: &[u8]) -> impl Iterator<Item = (u128, Score)> {
    let (keys, scores) = Numbers::split(size, count, bytes);
    keys.iter().zip(scores.iter().copied().map(decode))
}

fn decode(byte: u8) -> Score {
    Score::new((byte as i8).into())
}
