//! The transposition table: exact keys, both bounds, shared by all threads without a lock.
//!
//! A key is 64 + 59 bits. The 64 are scrambled, reversibly for any given 59. The bucket is the
//! scrambled value scaled to the table's length, which is at least 2^14, so the values that share
//! a bucket differ in their low 50 bits. An entry holds those 50 and the other 59, and so one key
//! is never taken for another:
//!
//! ```text
//! | rest of the key: 59 | work: 5 | scrambled: 50 | upper: 7 | lower: 7 |
//! ```

use std::io;

use portable_atomic::Ordering::Relaxed;

use crate::platform::Zeroed;
use crate::search::Bounds;
use crate::solver::isa::{Bucket, Cpu, Portable};

const BUCKETS_PER_MB: usize = (1 << 20) / size_of::<Bucket>();
const BOUND_BITS: u32 = 7;
const BOUND_MASK: u64 = (1 << BOUND_BITS) - 1;
const WORK_BITS: u32 = 5;
const WORK_MASK: u64 = (1 << WORK_BITS) - 1;
const KEY_MASK: u128 = (!WORK_MASK as u128) << 64 | (!0_u64 << (2 * BOUND_BITS)) as u128;

/// Beyond every score. A bound is stored as its distance from this, so that zero says nothing.
pub const INFINITY: i32 = 64;

/// The most bits that the second part of a key may have.
pub const REST_BITS: u32 = 64 - WORK_BITS;

// An entry is full, and the smallest table's index stands in for the bits that the bounds displace.
const _: () = assert!(BUCKETS_PER_MB >= 1 << (2 * BOUND_BITS) && REST_BITS + WORK_BITS == 64);
// No board has 128 cells, so every score lies within the infinities, and twice those fit a field.
const _: () = assert!(INFINITY >= 128 / 2 && 2 * INFINITY as u64 - 1 <= BOUND_MASK);

/// A key as the table holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key {
    scrambled: u64,
    rest: u64,
}

impl Key {
    /// The key made of `head` and of `rest`, which has at most [`REST_BITS`] bits.
    #[inline(always)]
    pub fn new(head: u64, rest: u64) -> Key {
        debug_assert!(rest >> REST_BITS == 0);
        let mixed = head ^ rest.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        Key { scrambled: mixed.wrapping_mul(0xd6e8_feb8_6659_fd93), rest }
    }

    /// A number that is evenly spread over keys.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        self.scrambled
    }

    #[inline(always)]
    fn bits(self) -> u128 {
        u128::from(self.rest << WORK_BITS) << 64 | u128::from(self.scrambled << (2 * BOUND_BITS))
    }
}

/// Proven bounds on scores, by key. Its keys say nothing of the board's size.
#[derive(Debug)]
pub struct Table(Zeroed<Bucket>);

impl Table {
    /// An empty table of at least one megabyte.
    pub fn new(megabytes: usize) -> io::Result<Table> {
        Zeroed::new(megabytes.max(1).saturating_mul(BUCKETS_PER_MB)).map(Table)
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Gives its memory back, once it is no longer needed.
    pub fn release(&self) {
        // SAFETY: a bucket is four atomics, and zero is an empty entry.
        unsafe { self.0.release() }
    }

    /// Its size.
    pub fn megabytes(&self) -> usize {
        self.0.get().len() / BUCKETS_PER_MB
    }

    /// How many entries it has room for.
    pub fn capacity(&self) -> u64 {
        4 * self.0.get().len() as u64
    }

    /// Makes the system provide the pages of one megabyte, in a table that is still empty.
    pub fn touch(&self, megabyte: usize) {
        let buckets = &self.0.get()[megabyte * BUCKETS_PER_MB..][..BUCKETS_PER_MB];
        let pages = buckets.iter().step_by(4096 / size_of::<Bucket>());
        pages.for_each(|bucket| bucket.0[0].store(0, Relaxed));
    }

    /// Stores every entry of `other`, whose size is a power of two.
    pub fn absorb(&self, other: &Table) {
        let (buckets, access) = (other.0.get(), self.on(Portable));
        assert!(buckets.len().is_power_of_two(), "a bucket's index is the top of its keys");
        for (index, bucket) in buckets.iter().enumerate() {
            let top = (index as u64) << (64 - buckets.len().ilog2());
            for entry in Portable.read(bucket).into_iter().filter(|&entry| entry != 0) {
                let (low, high) = (entry as u64, (entry >> 64) as u64);
                let key = Key { scrambled: top | low >> (2 * BOUND_BITS), rest: high >> WORK_BITS };
                access.store(key, bounds(low), 1 << (high & WORK_MASK) >> 1);
            }
        }
    }

    /// The table as a search uses it.
    #[inline(always)]
    pub fn on<C: Cpu>(&self, cpu: C) -> Access<'_, C> {
        Access { buckets: self.0.get(), cpu }
    }
}

/// The bounds in the low half of an entry.
#[inline(always)]
fn bounds(entry: u64) -> Bounds {
    let (lower, upper) = (entry & BOUND_MASK, (entry >> BOUND_BITS) & BOUND_MASK);
    Bounds::between(lower as i32 - INFINITY, INFINITY - upper as i32)
}

/// A table, and the instructions with which to use it.
#[derive(Clone, Copy)]
pub struct Access<'a, C> {
    buckets: &'a [Bucket],
    cpu: C,
}

impl<'a, C: Cpu> Access<'a, C> {
    #[inline(always)]
    fn bucket(self, key: Key) -> &'a Bucket {
        &self.buckets[((u128::from(key.scrambled) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Starts to fetch what [`probe`](Self::probe) will read.
    #[inline(always)]
    pub fn prefetch(self, key: Key) {
        self.bucket(key).prefetch();
    }

    /// The lower and upper bound known for `key`, which are infinite when it is absent.
    #[inline(always)]
    pub fn probe(self, key: Key) -> Bounds {
        bounds(self.cpu.find(self.bucket(key), KEY_MASK, key.bits()))
    }

    /// Records bounds that took `nodes` to prove, over the key's own entry or the cheapest.
    #[inline(always)]
    pub fn store(self, key: Key, Bounds { lower, upper }: Bounds, nodes: u64) {
        let (bucket, wanted) = (self.bucket(key), key.bits());
        // Each entry gets a number, of which the least is replaced, without a branch. From the top:
        // whether it is another key's, its work, and its slot in two bits.
        let mut least = u64::MAX;
        for (slot, entry) in self.cpu.read(bucket).into_iter().enumerate() {
            let is_other = u64::from(entry & KEY_MASK != wanted);
            let its_work = (entry >> 64) as u64 & WORK_MASK;
            least = least.min((is_other << WORK_BITS | its_work) << 2 | slot as u64);
        }
        let (is_own, old_work) = (least >> 2 <= WORK_MASK, least >> 2);
        // Work is the length of the node count in bits. A key keeps that of its dearest proof.
        let work = u64::from((nodes | 1).ilog2() + 1).min(WORK_MASK);
        let work = if is_own { work.max(old_work) } else { work };
        let bounds =
            (INFINITY + lower.value()) as u64 | ((INFINITY - upper.value()) as u64) << BOUND_BITS;
        let entry = wanted | u128::from(work) << 64 | u128::from(bounds);
        self.cpu.write(bucket, least as usize & 3, entry);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_that_differ_in_one_bit_are_never_confused() {
        let mut rng = fastrand::Rng::with_seed(1);
        for megabytes in [1, 3] {
            let table = Table::new(megabytes).unwrap();
            for _ in 0..200 {
                let key = Key { scrambled: rng.u64(..), rest: rng.u64(..1 << REST_BITS) };
                table.on(Portable).store(key, Bounds::between(-3, 5), 100);
                assert_eq!(table.on(Portable).probe(key), Bounds::between(-3, 5));
                let heads = (0..64).map(|bit| Key { scrambled: key.scrambled ^ 1 << bit, ..key });
                for other in
                    heads.chain((0..REST_BITS).map(|bit| Key { rest: key.rest ^ 1 << bit, ..key }))
                {
                    assert_eq!(
                        table.on(Portable).probe(other),
                        Bounds::between(-INFINITY, INFINITY)
                    );
                }
            }
        }
    }

    #[test]
    fn a_larger_table_takes_over_every_entry() {
        let (small, large) = (Table::new(2).unwrap(), Table::new(5).unwrap());
        let entries = || {
            (0..2000)
                .map(|n| (Key::new(n * n, n), Bounds::between(n as i32 % 60 - 60, n as i32 % 61)))
        };
        entries().for_each(|(key, bounds)| small.on(Portable).store(key, bounds, key.rest));
        large.absorb(&small);
        entries().for_each(|(key, bounds)| assert_eq!(large.on(Portable).probe(key), bounds));
    }
}
