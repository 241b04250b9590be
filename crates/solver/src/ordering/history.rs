//! History weights: corrections to the order of moves, which a costly search learns as it goes.
//!
//! The same local fights recur all through a proof, and the networks misjudge them the same way each
//! time. So every pattern of a few neighbouring columns has a weight, and the sum of a child's weights
//! corrects its log-odds of failing. Each child that is searched moves them towards what happened: logistic
//! regression on n-tuples. Threads share the weights, and a lost update does no harm.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use quatre_board::{Geometry, Size, Word};
use quatre_platform::Zeroed;

use super::estimate::{DOUBLING, Estimate};
use crate::isa::{Vectored, prefetch};
use crate::rules::node::Node;
use crate::rules::relevance::{self, Relevance};

/// The widths, in neighbouring columns, of the patterns of stones that have history weights.
const WIDTHS: RangeInclusive<u32> = 2..=5;
const MOST_PATTERNS: usize = (*WIDTHS.end() - *WIDTHS.start() + 1) as usize * Size::MAX_SIDE;
/// The number of bits in a pattern's hash. At two bytes for each weight, the table takes 8 MB.
const BITS: u32 = 22;
/// The divisor that turns a sum of history weights into log-odds. It lets each weight be learnt in finer steps.
const FINE: i32 = 8;

/// The indexes of the weights of one position's patterns.
#[derive(Clone, Copy)]
pub struct Patterns {
    indexes: [u32; MOST_PATTERNS],
    len: usize,
}

impl Default for Patterns {
    fn default() -> Patterns {
        Patterns { indexes: [0; MOST_PATTERNS], len: 0 }
    }
}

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

    /// Lists the weights of `child`, whose parent's mover must reach `beta`, and begins to load them into the cache. Few of them
    /// are there already.
    pub fn prefetch<G: Geometry<Word: Vectored>>(
        &self,
        (g, child, beta): (G, &Node<G::Word>, i32),
        patterns: &mut Patterns,
    ) {
        patterns.len = 0;
        indexes(g, child, beta).for_each(|index| {
            prefetch(&self.0.get()[index]);
            patterns.indexes[patterns.len] = index as u32;
            patterns.len += 1;
        });
    }

    /// Returns the learnt correction to the log-odds that a child with these `patterns` causes no cutoff in its parent.
    pub fn fail_odds(&self, Patterns { indexes, len }: &Patterns) -> i32 {
        let weight = |&index: &u32| i32::from(self.0.get()[index as usize].load(Relaxed));
        indexes[..*len].iter().map(weight).sum::<i32>() / FINE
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
        for weight in indexes(g, child, beta).map(|index| &self.0.get()[index]) {
            weight.store(weight.load(Relaxed).saturating_add(step), Relaxed);
        }
    }
}

/// Lists the index of the weight of each pattern in `child`.
fn indexes<G: Geometry<Word: Vectored>>(
    g: G,
    child: &Node<G::Word>,
    beta: i32,
) -> impl Iterator<Item = usize> {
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
            let mixed = ours.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31) ^ theirs ^ place;
            (mixed.wrapping_mul(0xd6e8_feb8_6659_fd93) >> (64 - BITS)) as usize
        })
    })
}
