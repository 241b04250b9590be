//! The order of a node's children: the more that is at stake, the more care is taken.
//!
//! The small network prices every child. Where the first choice will be costly, the guide prices the
//! likely ones again. Where it will be very costly, the search looks ahead: a child's price is then
//! the sum of the prices of the best answers to each reply.

use std::ops::ControlFlow::{Break, Continue};

use super::children::Children;
use super::searcher::{Halt, Searcher};
use super::slots::slots;
use crate::board::Geometry;
use crate::solver::isa::{Cpu, Vectored};
use crate::solver::ordering::{DOUBLING, Estimate, planes, sum_of_costs};
use crate::solver::rules::node::Node;
use crate::solver::technique::Technique;

/// Lookahead takes a child that cannot decide its parent to have this price.
const UNPROVABLE: i32 = 48 * DOUBLING;
/// It looks no further than this many turns.
const MAX_TURNS: i32 = 5;
/// Added to the price of the children that a closer look has left out.
const LEFT_OUT: i32 = 1 << 20;

/// The children that are still to be tried.
pub struct Queue<G: Geometry> {
    /// Each child's price, over four bits that hold its slot.
    prices: G::Slots<i32>,
    pub estimates: G::Slots<Estimate>,
}

impl<G: Geometry> Queue<G> {
    #[inline(always)]
    fn new() -> Self {
        let mut queue = Queue::<G> { prices: Default::default(), estimates: Default::default() };
        queue.prices.as_mut().fill(i32::MAX);
        queue
    }

    /// The open children from the centre outwards, all with one estimate.
    #[inline(always)]
    pub fn unordered(children: &Children<G>, estimate: Estimate) -> Self
    where
        G::Word: Vectored,
    {
        let mut queue = Self::new();
        for slot in 0..queue.prices.as_ref().len() {
            let price = (2 * slot as i32 + 1 - children.len() as i32).abs();
            queue.prices[slot] =
                if children.open >> slot & 1 == 1 { price << 4 | slot as i32 } else { i32::MAX };
            queue.estimates[slot] = estimate;
        }
        queue
    }

    /// The slot of the first, and its price.
    #[inline(always)]
    pub fn first(&self) -> (usize, i32) {
        let least = self.prices.as_ref().iter().fold(i32::MAX, |a, &b| a.min(b));
        (least as usize & (self.prices.as_ref().len() - 1), least >> 4)
    }

    /// Takes a child out.
    #[inline(always)]
    pub fn remove(&mut self, slot: usize) {
        self.prices[slot] = i32::MAX;
    }

    /// Puts a child behind those that have not been put off.
    #[inline(always)]
    pub fn put_off(&mut self, slot: usize) {
        self.set(slot, self.price(slot) + 4 * LEFT_OUT);
    }

    #[inline(always)]
    fn price(&self, slot: usize) -> i32 {
        self.prices[slot] >> 4
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, price: i32) {
        self.prices[slot] = price << 4 | slot as i32;
    }

    /// The children among `open` whose price is within `margin` of the least. The others go behind.
    #[inline(always)]
    fn shortlist(&mut self, open: u32, margin: i32) -> u32 {
        let (most, mut listed) = (self.first().1 + margin, 0);
        for slot in slots(open) {
            match self.price(slot) <= most {
                true => listed |= 1 << slot,
                false => self.set(slot, self.price(slot) + LEFT_OUT),
            }
        }
        listed
    }
}

impl<G: Geometry<Word: Vectored>, C: Cpu> Searcher<'_, G, C> {
    /// The order of the children that were made last, with their features.
    #[inline(always)]
    pub(super) fn order(&mut self, children: &Children<G>, beta: i32) -> Result<Queue<G>, Halt> {
        let (mut queue, thresholds) =
            (self.price_by_features(children, beta), &self.shared.ordering.thresholds);
        let first = queue.estimates[queue.first().0];
        if Technique::Guide.is_on()
            && first.cost >= thresholds.guide
            && first.doubt < thresholds.hopeless
        {
            self.look_closer(children, beta, &mut queue, None)?;
        }
        Ok(queue)
    }

    #[inline(always)]
    fn price_by_features(&self, children: &Children<G>, beta: i32) -> Queue<G> {
        let mut queue = Queue::<G>::new();
        for slot in slots(children.open) {
            let inputs = self.features.of(slot, children.is_opponents(slot), beta);
            queue.estimates[slot] = self.shared.ordering.estimate(self.cpu, &inputs);
            queue.set(slot, queue.estimates[slot].price());
        }
        queue
    }

    /// Asks the guide, and looks `turns` ahead. At a node of the search itself, the cost says how many.
    #[inline(never)]
    fn look_closer(
        &mut self,
        children: &Children<G>,
        beta: i32,
        queue: &mut Queue<G>,
        turns: Option<i32>,
    ) -> Result<(), Halt> {
        let (g, cpu, ordering) = (self.g, self.cpu, self.shared.ordering);
        // Where only the order is wanted, a lone candidate needs no price.
        let is_settled = |listed: u32| turns.is_none() && listed.count_ones() < 2;
        let listed = queue.shortlist(children.open, ordering.thresholds.guide_margin);
        if is_settled(listed) {
            return Ok(());
        }
        for slot in slots(listed) {
            let cells = cpu.run(
                #[inline(always)]
                || planes::cells(g, &children.node(slot).state),
            );
            queue.estimates[slot] = ordering.guide.estimate(
                cpu,
                &cells,
                &self.features.of(slot, children.is_opponents(slot), beta),
            );
            queue.set(slot, queue.estimates[slot].price());
        }
        let (first, thresholds) = (queue.estimates[queue.first().0], &ordering.thresholds);
        let by_cost = (first.cost - thresholds.lookahead).div_euclid(thresholds.lookahead_step) + 1;
        let is_hopeful = Technique::Lookahead.is_on() && first.doubt < thresholds.hopeless;
        let mut listed = listed;
        // Each deeper look is only at the children that the last one left in the running.
        let wanted = turns.unwrap_or(if is_hopeful { by_cost.min(MAX_TURNS) } else { 0 });
        for ahead in turns.map_or(1, |turns| turns.max(1))..=wanted {
            listed = queue.shortlist(
                listed,
                thresholds.lookahead_margin / if turns.is_some() { 2 } else { 1 },
            );
            if is_settled(listed) {
                break;
            }
            for slot in slots(listed) {
                let child = children.node(slot);
                let price = self.price_ahead(&child, beta, !child.is_opponents, ahead - 1)?;
                let price = if price == 0 || price >= UNPROVABLE {
                    price
                } else {
                    (queue.price(slot) + 3 * price) / 4
                };
                queue.set(slot, price);
            }
        }
        Ok(())
    }

    /// The price of proving `beta` in `node` for the *prover*, who is to move there or not.
    fn price_ahead(
        &mut self,
        node: &Node<G::Word>,
        beta: i32,
        is_provers: bool,
        turns: i32,
    ) -> Result<i32, Halt> {
        let children = match self.expand(
            node,
            if is_provers { beta } else { 1 - beta },
            if is_provers { 1 } else { u32::MAX },
        )? {
            Break(_) => return Ok(if is_provers { 0 } else { UNPROVABLE }),
            Continue(children) => children,
        };
        let mut price = if is_provers { UNPROVABLE } else { 0 };
        if is_provers && children.open != 0 {
            let mut queue = self.cpu.run(
                #[inline(always)]
                || self.price_by_features(&children, beta),
            );
            self.look_closer(&children, beta, &mut queue, Some(turns))?;
            price = queue.first().1.clamp(0, UNPROVABLE);
        } else if children.open != 0 {
            for slot in slots(children.open) {
                if price < UNPROVABLE {
                    price = sum_of_costs(
                        price,
                        self.price_ahead(
                            &children.node(slot),
                            beta,
                            children.is_opponents(slot),
                            turns,
                        )?,
                    );
                }
            }
            price = if price < UNPROVABLE {
                price - self.shared.ordering.thresholds.overlap
            } else {
                UNPROVABLE
            }
            .max(1);
        }
        self.spare.push(children);
        Ok(price)
    }
}
