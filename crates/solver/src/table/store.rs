//! A table of one size: exact keys and both bounds, shared by all threads.

use std::io;
use std::ops::Range;

use quatre_platform::Zeroed;

use super::bucket::{Bucket, IMPLIED_BITS, WAYS};
use super::key::Key;
use crate::isa::prefetch;
use crate::terms::Bounds;

const BUCKETS_PER_MB: usize = (1 << 20) / size_of::<Bucket>();

// The index into the smallest table stands in for the bits of a key that an entry lacks.
const _: () = assert!(BUCKETS_PER_MB >= 1 << IMPLIED_BITS);

/// Proven bounds on scores, by key. Its keys say nothing of the board's size.
#[derive(Debug)]
pub struct Table(Zeroed<Bucket>);

impl Table {
    /// An empty table of at least one megabyte.
    pub fn new(megabytes: usize) -> io::Result<Table> {
        Table::with_buckets(megabytes.max(1).saturating_mul(BUCKETS_PER_MB))
    }

    /// An empty table of an even number of buckets. Below a megabyte, keys are no longer exact.
    pub fn with_buckets(buckets: usize) -> io::Result<Table> {
        Zeroed::new(buckets).map(Table)
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Its size.
    pub fn megabytes(&self) -> usize {
        self.0.get().len() / BUCKETS_PER_MB
    }

    /// Makes the system provide the pages of one megabyte, in a table that is still empty.
    pub fn touch(&self, megabyte: usize) {
        let buckets = &self.0.get()[megabyte * BUCKETS_PER_MB..][..BUCKETS_PER_MB];
        buckets.iter().step_by(4096 / size_of::<Bucket>()).for_each(Bucket::touch);
    }

    /// Stores the entries of one megabyte of `other`, whose size is a power of two.
    pub fn absorb(&self, other: &Table, megabyte: usize, is_long: bool) {
        let (from, to) = (other.on(is_long), self.on(is_long));
        assert!(from.len().is_power_of_two(), "a bucket's index is the top of its keys");
        let each = BUCKETS_PER_MB >> usize::from(is_long);
        let indices: Range<usize> = megabyte * each..(megabyte + 1) * each;
        for index in indices {
            let (bucket, annex) = from.at(index);
            let entries = bucket.entries(annex, (index as u64) << (64 - from.len().ilog2()));
            entries
                .iter()
                .flatten()
                .for_each(|(key, bounds, nodes)| to.store(key, *bounds, *nodes));
        }
    }

    /// The table as a search uses it, on a board whose keys are long or not.
    #[inline(always)]
    pub fn on(&self, is_long: bool) -> Access<'_> {
        Access { buckets: self.0.get(), is_long }
    }
}

/// A table, and the length of its keys.
#[derive(Clone, Copy)]
pub struct Access<'a> {
    buckets: &'a [Bucket],
    is_long: bool,
}

impl<'a> Access<'a> {
    /// How many entries it has room for.
    pub fn capacity(self) -> u64 {
        (WAYS * self.len()) as u64
    }

    /// The same, where the compiler may know that no key is long.
    #[inline(always)]
    pub fn for_words<W>(self) -> Self {
        Access { is_long: size_of::<W>() > 8 && self.is_long, ..self }
    }

    #[inline(always)]
    fn len(self) -> usize {
        self.buckets.len() >> usize::from(self.is_long)
    }

    #[inline(always)]
    fn at(self, index: usize) -> (&'a Bucket, Option<&'a Bucket>) {
        match self.is_long {
            true => (&self.buckets[2 * index], Some(&self.buckets[2 * index + 1])),
            false => (&self.buckets[index], None),
        }
    }

    #[inline(always)]
    fn bucket(self, key: &Key) -> (&'a Bucket, Option<&'a Bucket>) {
        self.at(((u128::from(key.hash()) * self.len() as u128) >> 64) as usize)
    }

    /// Starts to fetch what [`probe`](Self::probe) will read.
    #[inline(always)]
    pub fn prefetch(self, key: &Key) {
        prefetch(self.bucket(key).0);
    }

    /// The bounds known for `key`, which are infinite when it is absent.
    #[inline(always)]
    pub fn probe(self, key: &Key) -> Bounds {
        let (bucket, annex) = self.bucket(key);
        bucket.find(annex, key)
    }

    /// Records bounds that took `nodes` to prove.
    #[inline(always)]
    pub fn store(self, key: &Key, bounds: Bounds, nodes: u64) {
        let (bucket, annex) = self.bucket(key);
        bucket.put(annex, key, bounds, nodes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::INFINITY;
    use quatre_platform::together;

    const NOTHING: Bounds = Bounds::between(-INFINITY, INFINITY);

    #[test]
    fn keys_that_differ_in_one_bit_are_never_confused() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (megabytes, bits) in [(1, 74), (3, 74), (1, 128)] {
            let table = Table::new(megabytes).unwrap();
            let table = table.on(bits > 74);
            for _ in 0..200 {
                let [a, b] = [(); 2].map(|()| rng.u128(..) >> (128 - bits));
                let key = Key::new(a, b, 77);
                table.store(&key, Bounds::between(-3, 5), 100);
                assert_eq!(table.probe(&key), Bounds::between(-3, 5));
                // Each other key is also tried with the same head, which only its other fields tell apart.
                let boards = (0..bits).flat_map(|bit| [(a ^ 1 << bit, b), (a, b ^ 1 << bit)]);
                let others = boards
                    .map(|(a, b)| Key::new(a, b, 77))
                    .chain((0..7).map(|bit| Key::new(a, b, 77 ^ 1 << bit)));
                let forced = others
                    .clone()
                    .map(|other| Key { head: key.head, ..other })
                    .filter(|other| *other != key);
                let heads = (0..64).map(|bit| Key { head: key.head ^ 1 << bit, ..key });
                assert_eq!(forced.clone().count(), 2 * bits + 7 - 64);
                others
                    .chain(forced)
                    .chain(heads)
                    .for_each(|other| assert_eq!(table.probe(&other), NOTHING));
            }
        }
    }

    #[test]
    fn a_larger_table_takes_over_every_entry() {
        for shift in [0, 60] {
            let (small, large) = (Table::new(2).unwrap(), Table::new(5).unwrap());
            let entry = |n: i32| {
                (
                    Key::new((n as u128).pow(3) << shift, (n as u128) << (2 * shift), 9),
                    Bounds::between(n % 60 - 60, n % 61),
                )
            };
            (0..900)
                .map(entry)
                .for_each(|(key, bounds)| small.on(shift > 0).store(&key, bounds, 5));
            (0..2).for_each(|megabyte| large.absorb(&small, megabyte, shift > 0));
            let kept = (0..900)
                .map(entry)
                .filter(|(key, bounds)| large.on(shift > 0).probe(key) == *bounds);
            assert!(kept.count() >= 899);
        }
    }

    #[test]
    fn a_race_never_mixes_two_entries() {
        // All keys have one head, so they fight for one entry, and a torn read would pass its check.
        let (table, seeds) = (Table::new(1).unwrap(), std::sync::atomic::AtomicU64::new(0));
        let hits = together(2, || {
            let mut rng =
                fastrand::Rng::with_seed(seeds.fetch_add(1, std::sync::atomic::Ordering::Relaxed));
            let mut entry = || {
                let n = rng.i32(0..4);
                (
                    Key { head: 7, body: n as u64 / 2, tail: 1 + n as u32 % 2, rest: [0; 2] },
                    Bounds::between(n, n),
                )
            };
            let race = |_: &i32| {
                let ((written, bounds), (read, expected)) = (entry(), entry());
                table.on(false).store(&written, bounds, 1);
                let found = table.on(false).probe(&read);
                assert!(found == expected || found == NOTHING);
                found == expected
            };
            (0..1_000_000).filter(race).count()
        });
        assert!(hits.iter().sum::<usize>() > 10_000);
    }
}
