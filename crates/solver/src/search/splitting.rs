//! Proving that the mover fails by searching two [parts](crate::rules::parts) of the board.
//!
//! The costs of the two parts add up, where in the whole they would multiply. A part's table entry also serves every other
//! position that has the same part.

use std::mem::replace;

use quatre_board::{Geometry, Word};

use super::backing_out::CostLimits;
use super::frames::Frame;
use super::halt::Halt;
use super::searcher::{Searcher, Shared};
use super::slots::slots;
use crate::isa::{Cpu, Vectored};
use crate::ordering::Estimate;
use crate::rules::finding::Finding;
use crate::rules::node::Node;
use crate::rules::parts::{Part, Split, Whole, has_parts};
use crate::rules::reason::Reason;
use crate::technique::Clause;

impl<G: Geometry<Word: Vectored>, C: Cpu> Searcher<'_, G, C> {
    /// Tells whether a node of this estimated `cost` is worth trying to split. Splits decide only a `beta` of 0 or 1.
    #[inline(always)]
    pub(super) fn may_split(&self, cost: i32, beta: i32) -> bool {
        has_parts::<G>() && cost >= self.split_from && (0..=1).contains(&beta)
    }

    /// Tries to decide a node by splitting the board of each promising child in two, and tells whether that succeeded.
    #[inline(never)]
    pub(super) fn by_parts_of_a_child(
        &mut self,
        Frame { children, queue }: &mut Frame<G>,
        beta: i32,
    ) -> Result<bool, Halt> {
        let thresholds = &self.shared.ordering.thresholds;
        if queue.estimates[queue.first()].fail_odds >= thresholds.hopeless_odds {
            return Ok(false);
        }
        for slot in slots(children.open) {
            let Estimate { cost, fail_odds } = queue.estimates[slot];
            if children.is_opponents(slot)
                && fail_odds < thresholds.split_odds
                && self.by_parts(&children.node(self.g, slot), 1 - beta, cost)?.is_some()
            {
                return Ok(children.take(self.g, slot, &self.answer, beta).is_break());
            }
        }
        Ok(false)
    }

    /// Looks for a split of `node` that keeps its mover below `beta`, which is 0 or 1. On success it sets `self.answer`.
    #[inline(never)]
    pub(super) fn by_parts(
        &mut self,
        node: &Node<G::Word>,
        beta: i32,
        cost: i32,
    ) -> Result<Option<Split<G::Word>>, Halt> {
        let (g, least) = (self.g, self.shared.ordering.thresholds.part_cells as u32);
        let (whole, splits) = self.cpu.run(
            #[inline(always)]
            || {
                let whole = Whole::new(g, node);
                let splits = whole.splits(least);
                (whole, splits)
            },
        );
        let (cost, start) = (cost / node.empty_cells(g) as i32, self.meter.nodes());
        for split in splits {
            let Some([small, large]) = whole.parts(split) else { continue };
            // In a part with an odd number of empty cells the mover has the last move, so a draw there is not enough.
            let [small_is_odd, large_is_odd] =
                [&small, &large].map(|part| Clause::EvenParts.keep(part.cells % 2 == 1, false));
            let Some(held) = self.fails_in(&small, if small_is_odd { 0 } else { 1 }, cost)? else {
                continue;
            };
            let won = match () {
                _ if small_is_odd => Some(held),
                _ if beta == 0 => self.fails_in(&small, 0, cost)?,
                _ => None,
            };
            let must_win = large_is_odd || (beta == 0 && won.is_none());
            if let Some(other) = self.fails_in(&large, if must_win { 0 } else { 1 }, cost)? {
                let reason = whole.reason([(&small, won.unwrap_or(held)), (&large, other)]);
                self.answer = Finding {
                    value: -i32::from(won.is_some() || must_win),
                    reason,
                    passive: G::Word::ZERO,
                };
                self.store::<u64>(node, beta, start);
                return Ok(Some(Split { small: split, is_won: [won.is_some(), must_win] }));
            }
        }
        Ok(None)
    }

    /// Tries to show that the mover stays below `beta` in one `part` of a split board, and returns the reason if so. `cost` is
    /// the estimated logarithmic cost for each empty cell.
    fn fails_in(
        &mut self,
        part: &Part<G>,
        beta: i32,
        cost: i32,
    ) -> Result<Option<Reason<G::Word>>, Halt> {
        let (node, own_beta) = (&part.node, if part.node.is_opponents { 1 - beta } else { beta });
        let is_failure = |value: i32| (value < own_beta) != node.is_opponents;
        let answer = match node.bounds(part.g).answer(own_beta) {
            Some(value) if !is_failure(value) => None,
            // A search needs a safe move. If there is one, the search below finds the static rule again, with a tighter reason.
            Some(value) if node.moves == G::Word::ZERO => {
                Some(Finding::unexplained(part.g, &node.state, own_beta, value))
            }
            _ => self.search_part(part, own_beta, cost)?,
        };
        Ok(answer
            .filter(|answer| is_failure(answer.value))
            .map(|answer| part.carried(answer.reason)))
    }

    fn search_part(
        &mut self,
        part: &Part<G>,
        beta: i32,
        cost: i32,
    ) -> Result<Option<Finding<G::Word>>, Halt> {
        // A part gets no advice, so a costly part would take longer than the whole does with advice.
        let allowance = self.shared.adviser.map(|_| self.shared.ordering.thresholds.part_nodes);
        // A part is not a real position, so it is kept from the book, the recorder, the progress tracker and the adviser.
        let inside =
            Shared { book: None, recorder: None, tracker: None, adviser: None, ..self.shared };
        let outside = (
            replace(&mut self.g, part.g),
            replace(&mut self.shared, inside),
            replace(&mut self.limits, CostLimits::ENDLESS),
        );
        let estimate = Estimate { cost: cost * part.cells as i32, fail_odds: 0 };
        let has_ended = self.within(allowance.map_or(u64::MAX, |nodes| nodes as u64), |this| {
            this.probe_or_search(&part.node, beta, estimate)
        });
        (self.g, self.shared, self.limits) = outside;
        Ok(has_ended?.then_some(self.answer))
    }
}
