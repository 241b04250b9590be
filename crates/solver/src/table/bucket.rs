//! Three entries in one cache line.
//!
//! A key's bucket is its head scaled to the table's length, which is at least 2^14. So the heads
//! that share a bucket differ in their low 50 bits, and an entry need hold only those:
//!
//! ```text
//! | head: 50 | upper: 7 | lower: 7 |    | body: 64 |    | tail: 27 | work: 5 |
//! ```
//!
//! The three words are written under a *version*, which is odd meanwhile. A reader that sees it
//! change takes the key for absent, and a writer that finds it odd gives up. So nobody waits.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use super::key::{Key, TAIL_BITS};
use crate::terms::Bounds;

/// The entries of a bucket.
pub const WAYS: usize = 3;
/// The bits of a head that an entry does not hold.
pub const IMPLIED_BITS: u32 = 2 * BOUND_BITS;
/// Beyond every score. A bound is stored as its distance from this, so that zero says nothing.
pub const INFINITY: i32 = 64;

const BOUND_BITS: u32 = 7;
const BOUND_MASK: u64 = (1 << BOUND_BITS) - 1;
const WORK_BITS: u32 = 5;
const WORK_MASK: u32 = (1 << WORK_BITS) - 1;

const _: () = assert!(TAIL_BITS + WORK_BITS == u32::BITS && size_of::<Bucket>() == 64);
// No board has 128 cells, so every score lies within the infinities, and twice those fit a field.
const _: () = assert!(INFINITY >= 128 / 2 && 2 * INFINITY as u64 - 1 <= BOUND_MASK);

/// Three entries. Where keys are long, a second bucket, the *annex*, holds the rest of each, and
/// the top of its head.
#[derive(Debug)]
#[repr(C, align(64))]
pub struct Bucket {
    heads: [AtomicU64; WAYS],
    bodies: [AtomicU64; WAYS],
    tails: [AtomicU32; WAYS],
    version: AtomicU32,
}

// SAFETY: an atomic has the representation of its integer.
unsafe impl bytemuck::Zeroable for Bucket {}

impl Bucket {
    /// The bounds of `key`, which are infinite when it is absent.
    #[inline(always)]
    pub fn find(&self, annex: Option<&Bucket>, key: &Key) -> Bounds {
        let version = self.version.load(Acquire);
        // The way whose head matches, without a branch. Heads that collide only hide each other.
        let differs = |way: usize| {
            (self.heads[way].load(Relaxed) ^ key.head << IMPLIED_BITS) >> IMPLIED_BITS != 0
        };
        let way = usize::from(differs(0)) << usize::from(differs(1));
        let head = self.heads[way].load(Relaxed);
        let mut wrong = (head ^ key.head << IMPLIED_BITS) >> IMPLIED_BITS
            | (self.bodies[way].load(Relaxed) ^ key.body)
            | u64::from(self.tails[way].load(Relaxed) >> WORK_BITS ^ key.tail);
        if let Some(annex) = annex.filter(|_| wrong == 0) {
            wrong = u64::from(annex.rest(way) != (key.rest, top(key.head)));
        }
        fence(Acquire);
        wrong |= u64::from((version & 1) | (version ^ self.version.load(Relaxed)));
        bounds(std::hint::select_unpredictable(wrong == 0, head, 0))
    }

    /// Records bounds that took `nodes` to prove, over the key's own entry or the cheapest.
    #[inline(always)]
    pub fn put(
        &self,
        annex: Option<&Bucket>,
        key: &Key,
        Bounds { lower, upper }: Bounds,
        nodes: u64,
    ) {
        let version = self.version.load(Relaxed) & !1;
        if self.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        // Each entry gets a number, of which the least is replaced, without a branch. From the top:
        // whether it has another head, its work, and its way in two bits.
        let mut least = u32::MAX;
        for way in 0..WAYS {
            let is_other =
                (self.heads[way].load(Relaxed) ^ key.head << IMPLIED_BITS) >> IMPLIED_BITS != 0;
            let work = self.tails[way].load(Relaxed) & WORK_MASK;
            least = least.min((u32::from(is_other) << WORK_BITS | work) << 2 | way as u32);
        }
        let (way, is_own) = ((least as usize & 3).min(WAYS - 1), least >> 2 <= WORK_MASK);
        // Work is the length of the node count in bits. A key keeps that of its dearest proof.
        let work =
            ((nodes | 1).ilog2() + 1).min(WORK_MASK).max(if is_own { least >> 2 } else { 0 });
        let bounds =
            (INFINITY + lower.value()) as u64 | ((INFINITY - upper.value()) as u64) << BOUND_BITS;
        self.heads[way].store(key.head << IMPLIED_BITS | bounds, Relaxed);
        self.bodies[way].store(key.body, Relaxed);
        self.tails[way].store(key.tail << WORK_BITS | work, Relaxed);
        if let Some(annex) = annex {
            annex.heads[way].store(key.rest[0], Relaxed);
            annex.bodies[way].store(key.rest[1], Relaxed);
            annex.tails[way].store(top(key.head), Relaxed);
        }
        self.version.store(version.wrapping_add(2), Release);
    }

    /// Each entry's key, bounds and nodes, unless it is being written. `implied` has the top bits of
    /// the heads.
    pub fn entries(
        &self,
        annex: Option<&Bucket>,
        implied: u64,
    ) -> [Option<(Key, Bounds, u64)>; WAYS] {
        let version = self.version.load(Acquire);
        let words: [_; WAYS] = std::array::from_fn(|way| {
            let (rest, top) = annex.map_or(([0; 2], top(implied)), |annex| annex.rest(way));
            (
                self.heads[way].load(Relaxed),
                self.bodies[way].load(Relaxed),
                self.tails[way].load(Relaxed),
                rest,
                top,
            )
        });
        fence(Acquire);
        let is_whole = version & 1 == 0 && version == self.version.load(Relaxed);
        words.map(|(head, body, tail, rest, top)| {
            (is_whole && tail != 0).then(|| {
                let whole = u64::from(top) << (64 - IMPLIED_BITS) | head >> IMPLIED_BITS;
                (
                    Key { head: whole, body, tail: tail >> WORK_BITS, rest },
                    bounds(head),
                    1 << (tail & WORK_MASK) >> 1,
                )
            })
        })
    }

    /// Makes the system provide the page of a bucket that is still empty.
    pub fn touch(&self) {
        self.version.store(0, Relaxed);
    }

    #[inline(always)]
    fn rest(&self, way: usize) -> ([u64; 2], u32) {
        (
            [self.heads[way].load(Relaxed), self.bodies[way].load(Relaxed)],
            self.tails[way].load(Relaxed),
        )
    }
}

#[inline(always)]
fn top(head: u64) -> u32 {
    (head >> (64 - IMPLIED_BITS)) as u32
}

#[inline(always)]
fn bounds(head: u64) -> Bounds {
    let (lower, upper) = (head & BOUND_MASK, (head >> BOUND_BITS) & BOUND_MASK);
    Bounds::between(lower as i32 - INFINITY, INFINITY - upper as i32)
}
