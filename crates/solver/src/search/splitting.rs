//! Proving that the mover fails by searching two [parts](crate::rules::parts) of the board.
//!
//! Their costs add up where those of the whole would multiply, and a part is in the table for every
//! position that has it.

use std::mem::replace;

use quatre_board::Geometry;

use super::backing_out::CostLimits;
use super::children::Children;
use super::queue::Queue;
use super::searcher::{Halt, Searcher, Shared};
use super::slots::slots;
use crate::isa::{Cpu, Vectored};
use crate::ordering::Estimate;
use crate::rules::node::Node;
use crate::rules::parts::{Part, Whole, has_parts};

impl<G: Geometry<Word: Vectored>, C: Cpu> Searcher<'_, G, C> {
    /// Whether a search of this `cost`, for a result, is worth splitting, and advice.
    #[inline(always)]
    pub(super) fn may_split(&self, cost: i32, beta: i32) -> bool {
        has_parts::<G>() && cost >= self.split_from && (0..=1).contains(&beta)
    }

    /// A score of `beta` or more, if the parts of one of the likely `children` show it.
    #[inline(never)]
    pub(super) fn by_parts_of_a_child(
        &mut self,
        children: &Children<G>,
        queue: &Queue<G>,
        beta: i32,
    ) -> Result<Option<i32>, Halt> {
        let thresholds = &self.shared.ordering.thresholds;
        if queue.estimates[queue.first()].fail_odds >= thresholds.hopeless_odds {
            return Ok(None);
        }
        for slot in slots(children.open).filter(|&slot| children.is_opponents(slot)) {
            let Estimate { cost, fail_odds } = queue.estimates[slot];
            if fail_odds < thresholds.split_odds
                && let Some(value) = self.by_parts(&children.node(slot), 1 - beta, cost)?
            {
                return Ok(Some(-value));
            }
        }
        Ok(None)
    }

    /// An upper bound below `beta`, which is 0 or 1, if some split of `node` shows one.
    #[inline(never)]
    pub(super) fn by_parts(
        &mut self,
        node: &Node<G::Word>,
        beta: i32,
        cost: i32,
    ) -> Result<Option<i32>, Halt> {
        let (whole, start) = (Whole::new(self.g, node), self.meter.nodes());
        let cost = cost / node.empty_cells(self.g) as i32;
        for split in whole.splits(self.shared.ordering.thresholds.part_cells as u32) {
            let Some([small, large]) = whole.parts(split) else { continue };
            // In an odd part the mover has the last move, so there a draw will not do.
            let [small_is_odd, large_is_odd] = [&small, &large].map(|part| part.cells % 2 == 1);
            if !self.fails_in(&small, if small_is_odd { 0 } else { 1 }, cost)? {
                continue;
            }
            let small_is_won = small_is_odd || (beta == 0 && self.fails_in(&small, 0, cost)?);
            let must_win = large_is_odd || (beta == 0 && !small_is_won);
            if self.fails_in(&large, if must_win { 0 } else { 1 }, cost)? {
                let value = -i32::from(small_is_won || must_win);
                self.conclude(node, beta, value, start);
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    /// Whether the mover is shown to stay below `beta` in a `part`, each of whose cells adds about `cost`.
    fn fails_in(&mut self, part: &Part<G>, beta: i32, cost: i32) -> Result<bool, Halt> {
        // A node without a safe move has no key of its own, and ends here.
        if let Some(value) = part.node.bounds.flipped(part.node.is_opponents).answer(beta) {
            return Ok(value < beta);
        }
        // Without advice, a costly part would take longer than the whole does with it.
        let allowance = self.shared.adviser.map(|_| self.shared.ordering.thresholds.part_nodes);
        // A part is no position, so it is neither looked up, nor recorded, nor shown, nor advised.
        let inside =
            Shared { book: None, recorder: None, trail: None, adviser: None, ..self.shared };
        let outside = (
            replace(&mut self.g, part.g),
            replace(&mut self.shared, inside),
            replace(&mut self.limits, CostLimits::ENDLESS),
        );
        let estimate = Estimate { cost: cost * part.cells as i32, fail_odds: 0 };
        let value = self.within(allowance.map_or(u64::MAX, |nodes| nodes as u64), |this| {
            this.value(&mut { part.node }, beta, estimate, true)
        });
        (self.g, self.shared, self.limits) = outside;
        Ok(value?.is_some_and(|value| value < beta))
    }
}
