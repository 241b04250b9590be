use quatre_board::Geometry;

use super::slots::slots;
use crate::ordering::Estimate;

/// The amount that is added to a child's expected cost to send it behind the other children.
const BEHIND: i32 = 1 << 20;

/// A priority queue of the children of a node that are still to be searched. The child with the lowest expected cost is first.
pub struct Queue<G: Geometry> {
    /// Each child's expected cost in the high bits, and its index in the low four. A child that is not queued has `i32::MAX`.
    expected_costs: G::Slots<i32>,
    pub estimates: G::Slots<Estimate>,
    /// Whether the learnt history weights have corrected the children's estimates.
    pub has_history: bool,
}

impl<G: Geometry> Default for Queue<G> {
    fn default() -> Self {
        Queue {
            expected_costs: Default::default(),
            estimates: Default::default(),
            has_history: false,
        }
    }
}

impl<G: Geometry> Queue<G> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.expected_costs.as_mut().fill(i32::MAX);
        self.has_history = false;
    }

    /// Queues the children whose bits are set in `open`, out of `len`, from the centre outwards and all with the same `estimate`.
    #[inline(always)]
    pub fn fill(&mut self, open: u32, len: usize, estimate: Estimate) {
        self.has_history = false;
        for slot in 0..self.expected_costs.as_ref().len() {
            let expected_cost = (2 * slot as i32 + 1 - len as i32).abs();
            self.expected_costs[slot] =
                if open >> slot & 1 == 1 { expected_cost << 4 | slot as i32 } else { i32::MAX };
            self.estimates[slot] = estimate;
        }
    }

    #[inline(always)]
    pub fn first(&self) -> usize {
        let least = self.expected_costs.as_ref().iter().fold(i32::MAX, |a, &b| a.min(b));
        least as usize & (self.expected_costs.as_ref().len() - 1)
    }

    #[inline(always)]
    pub fn insert(&mut self, slot: usize, estimate: Estimate) {
        self.estimates[slot] = estimate;
        self.set_expected_cost(slot, estimate.expected_cost());
    }

    /// Adds `more` to a child's log-odds of causing no cutoff, and updates its rank. A child at the queue's back stays there.
    pub fn fail_odds(&mut self, slot: usize, more: i32) {
        let before = self.estimates[slot].expected_cost();
        self.estimates[slot].fail_odds += more;
        self.expected_costs[slot] += (self.estimates[slot].expected_cost() - before) << 4;
    }

    #[inline(always)]
    pub fn remove(&mut self, slot: usize) {
        self.expected_costs[slot] = i32::MAX;
    }

    /// Sends the child in `slot` behind all children that have not been put off.
    #[inline(always)]
    pub fn put_off(&mut self, slot: usize) {
        self.set_expected_cost(slot, (self.expected_costs[slot] >> 4) + 2 * BEHIND);
    }

    /// Returns the expected cost of the child in `slot`, without what was added to send it to the back.
    #[inline(always)]
    pub fn expected_cost(&self, slot: usize) -> i32 {
        ((self.expected_costs[slot] >> 4) + BEHIND / 2).rem_euclid(BEHIND) - BEHIND / 2
    }

    #[inline(always)]
    pub fn set_expected_cost(&mut self, slot: usize, expected_cost: i32) {
        self.expected_costs[slot] = expected_cost << 4 | slot as i32;
    }

    /// Returns the bits of the `open` children whose expected cost is within `margin` of the lowest. The rest go to the back.
    #[inline(always)]
    pub fn shortlist(&mut self, open: u32, margin: i32) -> u32 {
        let (most, mut listed) = (self.expected_cost(self.first()) + margin, 0);
        for slot in slots(open) {
            match self.expected_cost(slot) <= most {
                true => listed |= 1 << slot,
                false => self.set_expected_cost(slot, self.expected_cost(slot) + BEHIND),
            }
        }
        listed
    }
}
