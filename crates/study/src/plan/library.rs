//! The positions in which a plan has been looked for. A search begins with the plans of the most similar ones.

use quatre_board::Position;

use super::choices::{Id, Turn};
use super::diagram::Diagram;

/// The number of plans of similar positions that are tried on a new one.
const SEEDS: usize = 24;

#[derive(Default)]
pub struct Library {
    turns: Vec<Id>,
    /// Both players' stones for each turn, and then those of its mirror image.
    stones: Vec<[u128; 2]>,
}

impl Library {
    pub fn add(&mut self, id: Id, position: &Position) {
        self.turns.push(id);
        let images = [position.board(), position.mirror().board()];
        self.stones.extend(images.map(|board| [board.mover, board.follower]));
    }

    /// Lists the best plans of the positions that are most like `position`, stretched to it: each first takes the stones that the
    /// player has there and lacks here. A plan that failed counts too, since it often holds after most of the replies.
    pub fn seeds(&self, position: &Position, turns: &[Turn]) -> Vec<Diagram> {
        let board = position.board();
        let differences = |[mover, follower]: &[u128; 2]| {
            ((board.mover ^ mover) | (board.follower ^ follower)).count_ones()
        };
        let mut similar: Vec<(u32, u32)> = self.stones.iter().map(differences).zip(0..).collect();
        if similar.len() > SEEDS {
            similar.select_nth_unstable(SEEDS);
        }
        let stretched = |at: usize| {
            let diagram = turns[self.turns[at / 2]].nearest?.0;
            let diagram = if at % 2 == 1 { diagram.mirror(position.size()) } else { diagram };
            Some(diagram.with(self.stones[at][0] & board.empty(), 0))
        };
        similar.into_iter().take(SEEDS).filter_map(|(_, at)| stretched(at as usize)).collect()
    }
}
