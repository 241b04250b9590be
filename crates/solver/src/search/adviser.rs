//! All that the solver sees of a search that estimates.

use quatre_board::{Position, Size};

use crate::ordering::DOUBLING;
use crate::terms::{Bounds, Budget};

/// What the solver's table says of a settled position.
pub type Known<'a> = &'a (dyn Fn(&Position) -> Bounds + Sync);

/// A judge of moves that does better the longer it looks. It only orders, so it cannot change a score.
pub trait Adviser: Send + Sync {
    /// What it makes of a settled position whose mover is to reach 0 or 1, once it has made so many
    /// `visits` there, or `budget` ends.
    fn advice(
        &self,
        question: (&Position, i32),
        visits: u32,
        known: Known<'_>,
        budget: &Budget,
    ) -> Option<Advice>;
    /// Takes in what the solver has proven in answer to such a question.
    fn learn(&self, question: (&Position, i32), bounds: Bounds);
    /// What is worth keeping of its views for a later run.
    fn to_bytes(&self) -> Vec<u8>;
    /// Takes up such `bytes`, before its first advice.
    fn restore(&self, bytes: &[u8]);
}

/// An adviser's view of one position.
#[derive(Clone, Copy, Debug)]
pub struct Advice {
    /// How many visits it rests on.
    pub visits: u32,
    /// The chance of a draw.
    pub draw: f32,
    /// For each column, the chance of a win less that of a loss.
    pub values: [f32; Size::MAX_SIDE],
}

impl Advice {
    /// The logarithm of the odds against a column's share of the game's point. The less, the smaller its proof.
    pub fn expected_cost(&self, column: usize) -> i32 {
        odds_against((1.0 + self.values[column]) / 2.0)
    }

    /// That of the odds against its reaching `beta`, which is 0 or 1.
    pub fn fail_odds(&self, column: usize, beta: i32) -> i32 {
        let value = self.values[column];
        let draw = self.draw.min(1.0 - value.abs());
        odds_against((1.0 + value + if beta > 0 { -draw } else { draw }) / 2.0)
    }
}

fn odds_against(chance: f32) -> i32 {
    const CERTAIN: f32 = 0.9995;
    let chance = chance.clamp(1.0 - CERTAIN, CERTAIN);
    (((1.0 - chance) / chance).log2() * DOUBLING as f32) as i32
}
