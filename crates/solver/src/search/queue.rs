//! The children that are still to be tried, each with its price.

use quatre_board::Geometry;

use super::slots::slots;
use crate::ordering::Estimate;

/// Added to the price of a child that goes behind the others.
const BEHIND: i32 = 1 << 20;

/// The child with the least price is the first.
pub struct Queue<G: Geometry> {
    /// Each child's price, over four bits that hold its slot.
    prices: G::Slots<i32>,
    pub estimates: G::Slots<Estimate>,
    /// Whether habits have corrected those.
    pub has_habits: bool,
}

impl<G: Geometry> Default for Queue<G> {
    fn default() -> Self {
        Queue { prices: Default::default(), estimates: Default::default(), has_habits: false }
    }
}

impl<G: Geometry> Queue<G> {
    /// Takes every child out.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.prices.as_mut().fill(i32::MAX);
        self.has_habits = false;
    }

    /// Holds the `open` ones of `len` children from the centre outwards, all with one estimate.
    #[inline(always)]
    pub fn fill(&mut self, open: u32, len: usize, estimate: Estimate) {
        self.has_habits = false;
        for slot in 0..self.prices.as_ref().len() {
            let price = (2 * slot as i32 + 1 - len as i32).abs();
            self.prices[slot] =
                if open >> slot & 1 == 1 { price << 4 | slot as i32 } else { i32::MAX };
            self.estimates[slot] = estimate;
        }
    }

    /// The slot of the first.
    #[inline(always)]
    pub fn first(&self) -> usize {
        let least = self.prices.as_ref().iter().fold(i32::MAX, |a, &b| a.min(b));
        least as usize & (self.prices.as_ref().len() - 1)
    }

    /// Puts a child in at the price of its `estimate`.
    #[inline(always)]
    pub fn insert(&mut self, slot: usize, estimate: Estimate) {
        self.estimates[slot] = estimate;
        self.set_price(slot, estimate.price());
    }

    /// Adds to a child's doubt. One that was put behind stays there.
    pub fn doubt(&mut self, slot: usize, more: i32) {
        let before = self.estimates[slot].price();
        self.estimates[slot].doubt += more;
        self.prices[slot] += (self.estimates[slot].price() - before) << 4;
    }

    /// Takes a child out.
    #[inline(always)]
    pub fn remove(&mut self, slot: usize) {
        self.prices[slot] = i32::MAX;
    }

    /// Puts a child behind those that have not been put off.
    #[inline(always)]
    pub fn put_off(&mut self, slot: usize) {
        self.set_price(slot, (self.prices[slot] >> 4) + 2 * BEHIND);
    }

    /// A child's own price, wherever it has been put.
    #[inline(always)]
    pub fn price(&self, slot: usize) -> i32 {
        ((self.prices[slot] >> 4) + BEHIND / 2).rem_euclid(BEHIND) - BEHIND / 2
    }

    /// Puts a child in at `price`.
    #[inline(always)]
    pub fn set_price(&mut self, slot: usize, price: i32) {
        self.prices[slot] = price << 4 | slot as i32;
    }

    /// The children among `open` whose price is within `margin` of the least. The others go behind.
    #[inline(always)]
    pub fn shortlist(&mut self, open: u32, margin: i32) -> u32 {
        let (most, mut listed) = (self.price(self.first()) + margin, 0);
        for slot in slots(open) {
            match self.price(slot) <= most {
                true => listed |= 1 << slot,
                false => self.set_price(slot, self.price(slot) + BEHIND),
            }
        }
        listed
    }
}
