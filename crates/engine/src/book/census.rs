//! Counting a book's positions by ply and by result.

use quatre_board::{Geometry, Outcome, Player, Position};
use quatre_solver::{Oracle, Score};

use super::error::BookError;
use super::plies::keys_by_ply;
use super::stored::Book;

/// The numbers of positions that a book has for one ply (one number of stones on the board).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of stored entries. One entry serves a position and its mirror image.
    pub entries: u64,
    /// The numbers of first-player wins, draws, first-player losses, and positions that the book lacks. Both mirror images and
    /// finished games are counted. This is `None` beyond the book's depth.
    pub results: Option<[u64; 4]>,
}

impl Book {
    /// Counts the book's positions at each ply, up to `plies` or to the last ply that has an entry.
    pub fn census(&self, plies: usize) -> Result<Vec<Census>, BookError> {
        let mut rows =
            vec![Census::default(); 1 + plies.min(self.deepest().max(self.header().depth))];
        let entries = self.entries().map(|(position, _)| position.plies());
        entries.take_while(|&ply| ply <= plies).for_each(|ply| rows[ply].entries += 1);
        for (row, keys) in
            rows.iter_mut().zip(keys_by_ply(self.size(), plies.min(self.header().depth))?)
        {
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
