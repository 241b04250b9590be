//! Backing out: a player abandons a costly line for the time being, to try another.
//!
//! A first choice that fails costs about as much as one that succeeds. So it is searched only while the moves that its player
//! needs further down look no costlier than the second choice. Otherwise the search backs out and tries the second choice. What
//! was proven stays in the table, and the first choice is queued again at its higher expected cost. This is Korf's recursive
//! best-first search, except that each child is abandoned at most once.

use quatre_board::Geometry;

use super::halt::Halt;
use super::queue::Queue;
use crate::ordering::{Estimate, Thresholds};
use crate::technique::Technique;

/// For each player, the highest expected cost of a move that is searched. Above it, the search returns to an earlier choice.
#[derive(Clone, Copy, Debug)]
pub struct CostLimits([i32; 2]);

impl CostLimits {
    /// Limits so high that the search never interrupts a costly move to try a cheaper one.
    pub const ENDLESS: CostLimits = CostLimits([i32::MAX; 2]);

    /// Returns the cost limit of the player who must reach `beta`. Its sign names the player, since only one is asked for a win.
    #[inline(always)]
    pub fn of(&mut self, beta: i32) -> &mut i32 {
        &mut self.0[usize::from(beta > 0)]
    }
}

/// Returns the error `BackedOut`, which makes the search try a cheaper move higher up, if this move's expected cost is over
/// `limit`. Cheap moves always pass. A move that was interrupted before is judged by the `resumed_cost` that was found then.
#[inline(always)]
pub fn check(
    estimate: Estimate,
    resumed_cost: Option<i32>,
    (limit, beta): (i32, i32),
    thresholds: &Thresholds,
) -> Result<(), Halt> {
    let fail_odds = estimate.fail_odds.min(thresholds.hopeless_odds);
    let is_costly = estimate.cost >= thresholds.always_tried_cost;
    match resumed_cost
        .or_else(|| is_costly.then(|| Estimate { fail_odds, ..estimate }.expected_cost()))
    {
        Some(cost) if cost > limit => {
            let expected_cost = cost.min(i16::MAX.into()) as i16;
            Err(Halt::BackedOut { plays_for_win: beta > 0, expected_cost })
        }
        _ => Ok(()),
    }
}

/// Returns the expected cost at which the search of a node's `first` choice is abandoned for the best choice left in `queue`.
#[inline(always)]
pub fn limit<G: Geometry>(first: Estimate, queue: &Queue<G>, thresholds: &Thresholds) -> i32 {
    if Technique::BackOut.is_on() && first.cost >= thresholds.back_out_cost {
        let second = queue.estimates[queue.first()];
        if second.fail_odds < thresholds.second_odds {
            return second.expected_cost() + thresholds.back_out_margin;
        }
    }
    i32::MAX
}
