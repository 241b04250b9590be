//! What a book knows of each ply.

use quatre_board::{Geometry, Outcome, Player, Position};
use quatre_solver::{Oracle, Score};

use super::error::BookError;
use super::plies::keys_by_ply;
use super::stored::Book;

/// The positions of one ply by the first player's result, with both mirror images and finished
/// games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The stored entries, each of which also stands for its mirror image.
    pub entries: u64,
    /// Wins, draws, losses, and the positions that the book lacks. None beyond the book's depth.
    pub results: Option<[u64; 4]>,
}

impl Book {
    /// The census of each ply up to `plies`, or to the last with an entry.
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
