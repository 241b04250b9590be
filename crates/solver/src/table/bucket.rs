//! A bucket of the transposition table: seven entries side by side, which are compared with a position all at once.
//!
//! Each cache line holds one word of every entry. The eighth word of the first line is the bucket's *version*, which is odd
//! during a write. A reader that sees the version change finds nothing, and a writer that finds it odd gives up, so nobody waits.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::entry::{LABELLED, Label, MOST_WORDS, Words};
use crate::isa::{Numbers, prefetch};

pub const WAYS: usize = 7;

/// One cache line of a transposition table bucket. It holds the nth 64-bit word of each of seven entries, and a spare word.
#[derive(Debug)]
#[repr(C, align(64))]
pub struct Line([AtomicU64; WAYS + 1]);

// SAFETY: an atomic has the representation of its integer.
unsafe impl bytemuck::Zeroable for Line {}

impl Line {
    /// Writes to an empty cache line, so that the operating system provides its page of memory now.
    pub fn touch(&self) {
        self.0[WAYS].store(0, Relaxed);
    }
}

/// A position and the bounds that are wanted for it, in the form in which a bucket compares them with its entries.
pub struct Query<F> {
    /// The position's column heights, as they are packed in words 0 and 2 of an entry.
    pub skyline: [u64; 2],
    /// Whether the board has more than 64 bits with its spare ones, so that word 2 of an entry holds some of the column heights.
    pub is_wide: bool,
    /// The position's stones and blocked lines, packed like a table entry: `holding(player, n)` is word n, and the mover is 0.
    pub holding: F,
    /// The weakest lower bound that a table entry must prove to be of use: for the mover, and then for the follower.
    pub least: [i32; 2],
}

/// A bucket of seven table entries, stored as one cache line for each word of an entry.
#[derive(Clone, Copy)]
pub struct Bucket<'a>(pub &'a [Line]);

impl Bucket<'_> {
    #[inline(always)]
    fn version(&self) -> &AtomicU64 {
        &self.0[0].0[WAYS]
    }

    #[inline(always)]
    fn words<N: Numbers>(&self, word: usize, at: usize) -> N {
        N::load_shared(&self.0[word].0[at..])
    }

    #[inline(always)]
    pub fn prefetch(&self) {
        self.0.iter().for_each(prefetch);
    }

    /// Returns an entry whose reason fits the queried position and whose bound is strong enough, or `None` during a write.
    #[inline(always)]
    pub fn find<N: Numbers>(
        &self,
        Query { skyline, is_wide, holding, least }: &Query<impl Fn(usize, usize) -> u64>,
    ) -> Option<Words<u64>> {
        let (version, mut found) = (self.version().load(Acquire), 0);
        for batch in 0..WAYS.div_ceil(N::LANES) {
            let at = batch * N::LANES;
            let mut words = [N::empty(); MOST_WORDS];
            words[0] = self.words(0, at);
            let mut lacking = N::splat(skyline[0]) & !words[0];
            // With few lanes, it pays to skip the other words when no entry has the right skyline.
            if N::LANES < 4 && lacking.none().flags() == 0 {
                continue;
            }
            for (index, word) in words.iter_mut().enumerate().take(self.0.len()).skip(1) {
                *word = self.words(index, at);
            }
            if *is_wide {
                lacking = lacking | (N::splat(skyline[1]) & !words[2]);
            }
            let label = Label(words[LABELLED]);
            let side = label.is_followers();
            for (index, &word) in words.iter().enumerate().take(self.0.len()) {
                let has = side.select(N::splat(holding(1, index)), N::splat(holding(0, index)));
                lacking = lacking | (word & !has);
            }
            let is_weak = label.bound().less(side.select(N::number(least[1]), N::number(least[0])));
            found |= (lacking.none() & !is_weak).flags() << at;
        }
        let way = found.trailing_zeros() as usize;
        if way >= WAYS {
            return None;
        }
        let entry = self.entry(way);
        self.is_unchanged(version).then_some(entry)
    }

    #[inline(always)]
    fn entry(&self, way: usize) -> Words<u64> {
        let mut entry = [0; MOST_WORDS];
        for (word, line) in entry.iter_mut().zip(self.0) {
            *word = line.0[way].load(Relaxed);
        }
        entry
    }

    #[inline(always)]
    fn is_unchanged(&self, version: u64) -> bool {
        fence(Acquire);
        self.version().load(Relaxed) == version & !1
    }

    /// Lists the entries of the bucket, or none if another thread is writing to it.
    pub fn entries(&self) -> impl Iterator<Item = Words<u64>> + use<> {
        let version = self.version().load(Acquire);
        let entries: [_; WAYS] = std::array::from_fn(|way| self.entry(way));
        let is_whole = self.is_unchanged(version);
        entries.into_iter().filter(move |entry| is_whole && entry[LABELLED] != 0)
    }

    /// Stores `entry` in place of one that it makes redundant, or else of the one that took the least work. `above` has the cells
    /// above the playable ones. Their low 64 bits are enough, since a wrong choice only loses an entry.
    #[inline(always)]
    pub fn put<N: Numbers>(&self, entry: &Words<u64>, above: u64) {
        let version = self.version().load(Relaxed) & !1;
        if self.version().compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let (new, mut ranks) = (Label(N::splat(entry[LABELLED])), [0; WAYS + 1]);
        for batch in 0..WAYS.div_ceil(N::LANES) {
            let at = batch * N::LANES;
            let (old, first) = (Label(self.words::<N>(LABELLED, at)), self.words::<N>(0, at));
            let mut more = new.lines() & !old.lines();
            for index in (0..self.0.len()).filter(|&index| index != LABELLED) {
                more = more | (N::splat(entry[index]) & !self.words::<N>(index, at));
            }
            let is_implied = (more | (first & N::splat(above))).none()
                & !(new.is_followers() ^ old.is_followers())
                & !new.bound().less(old.bound());
            // Entries of equal work are replaced in turn. Bits 1 to 3 of the version say whose turn it is.
            let ways = N::load(&[0, 1, 2, 3, 4, 5, 6, 7][at..]);
            let turns = ways.minus(N::splat(version >> 1)) & N::splat(7);
            ((old.work() & !is_implied) << 6 | turns << 3 | ways).store(&mut ranks[at..]);
        }
        let least = ranks[..WAYS].iter().fold(u64::MAX, |a, &b| a.min(b));
        let way = (least as usize & 7).min(WAYS - 1);
        for (&word, line) in entry.iter().zip(self.0) {
            line.0[way].store(word, Relaxed);
        }
        // Replacing an empty or redundant entry does not advance the turn.
        let turn = if least >> 6 == 0 { version & 14 } else { 2 * way as u64 + 2 };
        self.version().store((version | 15) + 1 + turn, Release);
    }
}
