//! When a player gives up a costly line for the time being, to try another.
//!
//! A first choice that fails costs about as much as one that succeeds. So it is searched only while
//! the moves that its player needs further down look no dearer than the second choice. If one does,
//! the search backs out and tries that. What was proven stays in the table, and the child keeps its
//! place at the higher price. This is Korf's recursive best-first search, with each child left once.

use quatre_board::Geometry;

use super::queue::Queue;
use crate::ordering::{Estimate, Thresholds};
use crate::technique::Technique;

/// For each player, the highest price of a move that they go on with.
#[derive(Clone, Copy, Debug)]
pub struct Patience([i32; 2]);

impl Patience {
    /// No line is given up.
    pub const ENDLESS: Patience = Patience([i32::MAX; 2]);

    /// That of the player who must reach `beta`. One player's are all above 0, and the other's not.
    #[inline(always)]
    pub fn of(&mut self, beta: i32) -> &mut i32 {
        &mut self.0[usize::from(beta > 0)]
    }
}

/// What a move with this `estimate` is taken to cost the line that it is in. A cheap one is simply tried.
#[inline(always)]
pub fn burden(estimate: Estimate, thresholds: &Thresholds) -> Option<i32> {
    let doubt = estimate.doubt.min(thresholds.hopeless);
    (estimate.cost >= thresholds.trifle).then(|| Estimate { doubt, ..estimate }.price())
}

/// The patience with a `first` choice, where the others are in `queue`.
#[inline(always)]
pub fn with<G: Geometry>(first: Estimate, queue: &Queue<G>, thresholds: &Thresholds) -> i32 {
    if Technique::GiveUp.is_on() && first.cost >= thresholds.give_up {
        let second = queue.estimates[queue.first()];
        if second.doubt < thresholds.rival {
            return second.price() + thresholds.patience;
        }
    }
    i32::MAX
}
