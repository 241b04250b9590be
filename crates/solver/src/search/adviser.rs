use quatre_board::{Position, Size};

use crate::ordering::DOUBLING;
use crate::terms::{Bounds, Budget};

/// The most playouts that the solver asks of an adviser in one position, since the playing search has no memory for many more.
pub(super) const MOST_VISITS: u64 = 1 << 22;

/// A function that returns the bounds that the solver's transposition table has for a position with no forced move.
pub type Known<'a> = &'a (dyn Fn(&Position) -> Bounds + Sync);

/// A heuristic search that ranks moves for the solver, better the longer it looks. It cannot change a score.
pub trait Adviser: Send + Sync {
    /// Estimates how good each move is in `question`, which is a settled position and a `beta` of 0 or 1. The adviser searches
    /// until it has made `visits` playouts there, or `budget` ends.
    fn advice(
        &self,
        question: (&Position, i32),
        visits: u32,
        known: Known<'_>,
        budget: &Budget,
    ) -> Option<Advice>;
    /// Tells the adviser the `bounds` that the solver has proven for a position that it gave advice on.
    fn learn(&self, question: (&Position, i32), bounds: Bounds);
    /// Serialises what the adviser has learnt, for a later run.
    fn to_bytes(&self) -> Vec<u8>;
    /// Loads what [`to_bytes`](Self::to_bytes) returned in an earlier run. Call it before asking for any advice.
    fn restore(&self, bytes: &[u8]);
}

/// An adviser's estimate of how good each move of one position is.
#[derive(Clone, Copy, Debug)]
pub struct Advice {
    /// The number of playouts that the advice rests on.
    pub visits: u32,
    /// The estimated chance of a draw, from 0 to 1.
    pub draw: f32,
    /// For each column, the mover's chance of winning minus the chance of losing after playing there.
    pub values: [f32; Size::MAX_SIDE],
}

impl Advice {
    /// Returns a key for ordering the move in `column`, lowest first: the log-odds that it does not win, with a draw as half a
    /// win. The more crushing a move looks, the smaller its proof tends to be.
    pub fn expected_cost(&self, column: usize) -> i32 {
        odds_against((1.0 + self.values[column]) / 2.0)
    }

    /// Returns the log-odds that playing `column` fails to score `beta`, which is 0 for a draw or 1 for a win.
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
