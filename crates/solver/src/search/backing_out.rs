//! When a player gives up a costly line for the time being, to try another.
//!
//! A first choice that fails costs about as much as one that succeeds. So it is searched only while
//! the moves that its player needs further down look no dearer than the second choice. If one does,
//! the search backs out and tries that. What was proven stays in the table, and the child keeps its
//! place at the higher expected cost. This is Korf's recursive best-first search, with each child left once.

use quatre_board::Geometry;

use super::queue::Queue;
use crate::ordering::{Estimate, Thresholds};
use crate::technique::Technique;

/// For each player, the highest expected cost of a move that they go on with.
#[derive(Clone, Copy, Debug)]
pub struct CostLimits([i32; 2]);

impl CostLimits {
    /// No line is given up.
    pub const ENDLESS: CostLimits = CostLimits([i32::MAX; 2]);

    /// That of the player who must reach `beta`. One player's are all above 0, and the other's not.
    #[inline(always)]
    pub fn of(&mut self, beta: i32) -> &mut i32 {
        &mut self.0[usize::from(beta > 0)]
    }
}

/// What a move with this `estimate` is taken to cost the line that it is in. A cheap one is simply tried.
#[inline(always)]
pub fn burden(estimate: Estimate, thresholds: &Thresholds) -> Option<i32> {
    let fail_odds = estimate.fail_odds.min(thresholds.hopeless_odds);
    (estimate.cost >= thresholds.always_tried_cost)
        .then(|| Estimate { fail_odds, ..estimate }.expected_cost())
}

/// The limit under a `first` choice, where the others are in `queue`.
#[inline(always)]
pub fn with<G: Geometry>(first: Estimate, queue: &Queue<G>, thresholds: &Thresholds) -> i32 {
    if Technique::BackOut.is_on() && first.cost >= thresholds.back_out_cost {
        let second = queue.estimates[queue.first()];
        if second.fail_odds < thresholds.second_odds {
            return second.expected_cost() + thresholds.back_out_margin;
        }
    }
    i32::MAX
}
