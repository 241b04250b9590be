//! A hash table of the lemmas that the checker still remembers. A lemma's index here is its slot in the checker, so both forget
//! it at the same time.
//!
//! Entries are packed as in the [transposition table](crate::table::entry), but buckets are wider and only one thread uses them.

use std::io;

use quatre_board::{Geometry, Word};
use quatre_platform::Zeroed;

use super::terms::Aim;
use crate::isa::{Lanes, Vectored, prefetch};
use crate::rules::finding::Finding;
use crate::rules::forced::State;
use crate::rules::reason::Reason;
use crate::table::entry::{self, LABELLED, Label, MOST_WORDS, MOST_WORK};
use crate::table::store::hash;

const WAYS: usize = 16;
/// For eviction, all lemmas (intermediate results) that took fewer new lemmas than this to prove count as equally cheap.
const CHEAP: u64 = 1 << 4;

/// The hash table of a certificate's lemmas (intermediate results). Each row holds one word of a bucket's `WAYS` entries.
pub struct Lemmas {
    rows: Zeroed<[u64; WAYS]>,
    buckets: usize,
    /// A counter that rotates the choice of the entry to evict, among entries that were equally costly to prove.
    turn: usize,
}

impl Lemmas {
    pub fn new<G: Geometry>(g: G, megabytes: usize) -> io::Result<Lemmas> {
        let per_megabyte = (1 << 20) / (8 * WAYS * entry::length(g));
        let buckets = megabytes.max(1).saturating_mul(per_megabyte).min(u32::MAX as usize / WAYS);
        Ok(Lemmas { rows: Zeroed::new(buckets * entry::length(g))?, buckets, turn: 0 })
    }

    pub fn slots(&self) -> u32 {
        (self.buckets * WAYS) as u32
    }

    fn bucket<W: Vectored>(&self, skyline: W) -> usize {
        ((u128::from(hash(skyline)) * self.buckets as u128) >> 64) as usize
    }

    fn rows<G: Geometry>(&self, g: G, bucket: usize) -> &[[u64; WAYS]] {
        &self.rows.get()[bucket * entry::length(g)..][..entry::length(g)]
    }

    pub fn prefetch<G: Geometry<Word: Vectored>>(&self, g: G, empty: G::Word) {
        let first = &self.rows(g, self.bucket(entry::skyline(g, empty)))[0];
        first.iter().step_by(8).for_each(prefetch);
    }

    /// Looks for a stored lemma (an earlier result) that proves `aim` in `state`, and returns its index and its reason.
    pub fn find<G: Geometry<Word: Vectored>>(
        &self,
        g: G,
        state: &State<G::Word>,
        aim: Aim,
    ) -> Option<(u32, Reason<G::Word>)> {
        let (own, theirs) = state.sides(aim.is_followers());
        let skyline = entry::skyline(g, state.empty(g));
        let (bucket, mut holding) = (self.bucket(skyline), None);
        let (rows, heights) = (self.rows(g, bucket), entry::pack_skyline(g, skyline));
        (0..WAYS).filter(|&way| (rows[0][way] ^ heights[0]) & !own.low() == 0).find_map(|way| {
            let holding = holding.get_or_insert_with(|| entry::holding(g, state, own, theirs));
            let mut words = [0; MOST_WORDS];
            words.iter_mut().zip(rows).for_each(|(word, row)| *word = row[way]);
            let label = Label(words[LABELLED]);
            let covers = (label.is_followers() == 0) == aim.prover_moves
                && label.bound() >= aim.must_win.into()
                && heights[1] & !words[2] == 0
                && words.iter().zip(&*holding).all(|(word, has)| word & !has == 0);
            covers.then(|| ((bucket * WAYS + way) as u32, entry::answer(g, &words, skyline).reason))
        })
    }

    /// Stores a lemma (an intermediate result) whose proof took `count` new lemmas, and returns its index in the table. It evicts
    /// the cheapest entry of its bucket whose index is not in `held`.
    pub fn keep<G: Geometry<Word: Vectored>>(
        &mut self,
        g: G,
        (empty, aim, reason): (G::Word, Aim, &Reason<G::Word>),
        count: u64,
        held: &[u32],
    ) -> u32 {
        let skyline = entry::skyline(g, empty);
        let answer = Finding { value: aim.value(), reason: *reason, passive: G::Word::ZERO };
        let work = u64::from((count | CHEAP).ilog2()).min(MOST_WORK);
        let words = entry::new(g, skyline, (aim.beta(), &answer), work);
        let (mut bucket, mut passed) = (self.bucket(skyline), 0_u32);
        self.turn += 1;
        loop {
            let labels = &self.rows(g, bucket)[LABELLED];
            let ways =
                (0..WAYS).map(|way| (way + self.turn) % WAYS).filter(|way| passed >> way & 1 == 0);
            match ways.min_by_key(|&way| Label(labels[way]).work()) {
                Some(way) if held.contains(&((bucket * WAYS + way) as u32)) => passed |= 1 << way,
                Some(way) => {
                    let rows =
                        &mut self.rows.get_mut()[bucket * entry::length(g)..][..entry::length(g)];
                    rows.iter_mut().zip(words).for_each(|(row, word)| row[way] = word);
                    return (bucket * WAYS + way) as u32;
                }
                // Every slot of this bucket is held. `find` will miss the lemma in the next bucket, but it gets a slot there.
                None => (bucket, passed) = ((bucket + 1) % self.buckets, 0),
            }
        }
    }
}
