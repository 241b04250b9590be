//! Counting a book's positions by ply and by result.

use quatre_board::{Geometry, Outcome, Player, Position};
use quatre_solver::{Oracle, Score};

use super::error::BookError;
use super::plies::keys_by_ply;
use super::stored::Book;

/// The most entries of a ply whose results are counted, unless the caller names that ply.
const MOST_COUNTED: u64 = 5_000_000;

/// The numbers of positions that a book has for one ply (one number of stones on the board).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of stored entries. One entry serves a position and its mirror image.
    pub entries: u64,
    /// The numbers of first-player wins, draws, first-player losses, and positions that the book lacks. Both mirror images and
    /// finished games are counted. This is `None` beyond the book's depth, or if they were not counted.
    pub results: Option<[u64; 4]>,
}

impl Book {
    /// Counts the book's positions at each ply, up to `plies` or to the last ply that has an entry. If `plies` is
    /// `usize::MAX`, the results are left out for a ply of over five million entries, which would take minutes.
    pub fn census(&self, plies: usize) -> Result<Vec<Census>, BookError> {
        let mut rows =
            vec![Census::default(); 1 + plies.min(self.deepest().max(self.header().depth))];
        rows.iter_mut().enumerate().for_each(|(ply, row)| row.entries = self.count(ply) as u64);
        let mut counted = plies.min(self.header().depth);
        while plies == usize::MAX && rows[counted].entries > MOST_COUNTED {
            counted -= 1;
        }
        for (row, keys) in rows.iter_mut().zip(keys_by_ply(self.size(), counted)?) {
            let results = row.results.insert([0; 4]);
            for key in keys {
                let position = Position::from_key(self.size(), key);
                let score = Score::at_sight(&position).or_else(|| self.score(&position));
                let kind = match score.map(|score| score.outcome(&position)) {
                    Some(Outcome::Win(Player::Red)) => 0,
                    Some(Outcome::Draw) => 1,
                    Some(Outcome::Win(Player::Yellow)) => 2,
                    None => 3,
                };
                results[kind] += if position.board().geometry.mirror(key) == key { 1 } else { 2 };
            }
        }
        Ok(rows)
    }
}
