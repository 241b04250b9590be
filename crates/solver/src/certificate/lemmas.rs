//! The lemmas that the checker still has. An entry's place here is its slot there, so both forget together.
//!
//! Entries are those of the [table](crate::table::entry), in buckets that are wider and have no thread to fear.

use std::io;

use quatre_board::{Geometry, Word};
use quatre_platform::Zeroed;

use super::terms::Aim;
use crate::isa::{Lanes, Vectored, prefetch};
use crate::rules::answer::Answer;
use crate::rules::forced::State;
use crate::rules::reason::Reason;
use crate::table::entry::{self, LABELLED, Label, MOST_WORDS, MOST_WORK};
use crate::table::store::hash;

const WAYS: usize = 16;
/// All lemmas that took fewer others than this count as equal work.
const CHEAP: u64 = 1 << 4;

/// A bucket has a row for each word of an entry.
pub struct Lemmas {
    rows: Zeroed<[u64; WAYS]>,
    buckets: usize,
    /// The ways take turns among lemmas of equal work.
    turn: usize,
}

impl Lemmas {
    /// None yet, and room for `megabytes` of them.
    pub fn new<G: Geometry>(g: G, megabytes: usize) -> io::Result<Lemmas> {
        let per_megabyte = (1 << 20) / (8 * WAYS * entry::length(g));
        let buckets = megabytes.max(1).saturating_mul(per_megabyte).min(u32::MAX as usize / WAYS);
        Ok(Lemmas { rows: Zeroed::new(buckets * entry::length(g))?, buckets, turn: 0 })
    }

    /// How many there is room for.
    pub fn slots(&self) -> u32 {
        (self.buckets * WAYS) as u32
    }

    fn bucket<W: Vectored>(&self, skyline: W) -> usize {
        ((u128::from(hash(skyline)) * self.buckets as u128) >> 64) as usize
    }

    fn rows<G: Geometry>(&self, g: G, bucket: usize) -> &[[u64; WAYS]] {
        &self.rows.get()[bucket * entry::length(g)..][..entry::length(g)]
    }

    /// Starts to fetch what is looked at first for a game with these `empty` cells.
    pub fn prefetch<G: Geometry<Word: Vectored>>(&self, g: G, empty: G::Word) {
        let first = &self.rows(g, self.bucket(entry::skyline(g, empty)))[0];
        first.iter().step_by(8).for_each(prefetch);
    }

    /// The slot and the reason of a lemma that covers a game.
    pub fn find<G: Geometry<Word: Vectored>>(
        &self,
        g: G,
        state: &State<G::Word>,
        aim: Aim,
    ) -> Option<(u32, Reason<G::Word>)> {
        let (own, theirs) = state.sides(aim.is_followers());
        let skyline = entry::skyline(g, state.empty(g));
        let (bucket, mut holding) = (self.bucket(skyline), None);
        let rows = self.rows(g, bucket);
        (0..WAYS).filter(|&way| (rows[0][way] ^ skyline.low()) & !own.low() == 0).find_map(|way| {
            let holding = holding.get_or_insert_with(|| entry::holding(g, state, own, theirs));
            let mut words = [0; MOST_WORDS];
            words.iter_mut().zip(rows).for_each(|(word, row)| *word = row[way]);
            let label = Label(words[LABELLED]);
            let covers = (label.is_followers() == 0) == aim.prover_moves
                && label.bound() >= aim.must_win.into()
                && entry::pack_skyline(g, skyline)[1] & !words[2] == 0
                && words.iter().zip(&*holding).all(|(word, has)| word & !has == 0);
            covers.then(|| ((bucket * WAYS + way) as u32, entry::answer(g, &words, skyline).reason))
        })
    }

    /// Keeps a lemma that took `count` others, in place of one that took the fewest and is not `held`. Returns its slot.
    pub fn keep<G: Geometry<Word: Vectored>>(
        &mut self,
        g: G,
        (empty, aim, reason): (G::Word, Aim, &Reason<G::Word>),
        count: u64,
        held: &[u32],
    ) -> u32 {
        let skyline = entry::skyline(g, empty);
        let answer = Answer { value: aim.value(), reason: *reason, passive: G::Word::ZERO };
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
                // It will not be found again there, but has a slot.
                None => (bucket, passed) = ((bucket + 1) % self.buckets, 0),
            }
        }
    }
}
