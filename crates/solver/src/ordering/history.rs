//! History weights: corrections to the order of moves, which a costly search learns as it goes.
//!
//! The same local fights recur all through a proof, and the networks misjudge them the same way each
//! time. So every pattern of a few neighbouring columns has a weight, and the sum of a child's weights
//! corrects its log-odds of failing. Each child that is searched moves them towards what happened: logistic
//! regression on n-tuples. Threads share the weights, and a lost update does no harm.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use quatre_board::{Geometry, Word};
use quatre_platform::Zeroed;

use super::estimate::{DOUBLING, Estimate};
use crate::isa::{Vectored, prefetch};
use crate::rules::node::Node;
use crate::rules::relevance::{self, Relevance};

/// The widths, in neighbouring columns, of the patterns of stones that have history weights.
const WIDTHS: RangeInclusive<u32> = 2..=5;
/// The number of bits in a pattern's hash. At two bytes for each weight, the table takes 8 MB.
const BITS: u32 = 22;
/// The divisor that turns a sum of history weights into log-odds. It lets each weight be learnt in finer steps.
const FINE: i32 = 8;

/// A hash table with a learnt weight for each pattern of neighbouring columns. The weights correct the order of moves.
pub struct History(Zeroed<AtomicI16>);

impl Default for History {
    fn default() -> History {
        History(Zeroed::new(1 << BITS).expect("the system has 8 MB left"))
    }
}

impl History {
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.get().iter().flat_map(|weight| weight.load(Relaxed).to_le_bytes()).collect()
    }

    /// Loads the weights that [`to_bytes`](Self::to_bytes) wrote from the front of `bytes`, and returns the remaining bytes.
    pub fn restore<'a>(&self, bytes: &'a [u8]) -> &'a [u8] {
        for (weight, &pair) in self.0.get().iter().zip(bytes.as_chunks().0) {
            weight.store(i16::from_le_bytes(pair), Relaxed);
        }
        bytes.get(size_of_val(self.0.get())..).unwrap_or_default()
    }

    /// Begins to load the weights of `child` into the cache. Few of them are there already.
    pub fn prefetch<G: Geometry<Word: Vectored>>(&self, g: G, child: &Node<G::Word>, beta: i32) {
        self.weights(g, child, beta).for_each(prefetch);
    }

    /// Returns the learnt correction to the log-odds that `child` causes no cutoff in its parent, whose mover must reach `beta`.
    pub fn fail_odds<G: Geometry<Word: Vectored>>(
        &self,
        g: G,
        child: &Node<G::Word>,
        beta: i32,
    ) -> i32 {
        self.weights(g, child, beta).map(|weight| i32::from(weight.load(Relaxed))).sum::<i32>()
            / FINE
    }

    /// Trains the weights of the stone patterns in `child` on whether it caused a cutoff. The `estimate` of that chance already
    /// includes these weights. An outcome that was thought impossible moves each weight by `rate`, in log-odds.
    #[inline(never)]
    pub fn learn<G: Geometry<Word: Vectored>>(
        &self,
        (g, child, beta): (G, &Node<G::Word>, i32),
        estimate: Estimate,
        has_decided: bool,
        rate: i32,
    ) {
        let chance = 1.0 / (1.0 + (estimate.fail_odds as f32 / DOUBLING as f32).exp2());
        let step = ((chance - f32::from(has_decided)) * (rate * FINE) as f32).round() as i16;
        for weight in self.weights(g, child, beta) {
            weight.store(weight.load(Relaxed).saturating_add(step), Relaxed);
        }
    }

    fn weights<G: Geometry<Word: Vectored>>(
        &self,
        g: G,
        child: &Node<G::Word>,
        beta: i32,
    ) -> impl Iterator<Item = &AtomicI16> {
        let (ours, theirs) = relevance::live(g, &child.state, &Relevance::of(g, &child.state));
        let (stride, columns) = (g.stride(), g.size().width() as u32);
        let kind = ((beta.clamp(-1, 2) + 1) as u32) << 2
            | u32::from(child.is_opponents) << 1
            | child.empty_cells(g) & 1;
        WIDTHS.flat_map(move |width| {
            let mask = u64::MAX >> 64_u32.saturating_sub(width * stride);
            (0..(columns + 1).saturating_sub(width)).map(move |first| {
                let [ours, theirs] =
                    [ours, theirs].map(|cells| (cells.widen() >> (first * stride)) as u64 & mask);
                let place = u64::from(kind << 7 | first << 3 | width) << 51;
                let mixed =
                    ours.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31) ^ theirs ^ place;
                &self.0.get()[(mixed.wrapping_mul(0xd6e8_feb8_6659_fd93) >> (64 - BITS)) as usize]
            })
        })
    }
}
