//! What version 2 adds after a book's scores: the bounds of a proof.

use std::collections::BTreeMap;
use std::ops::Range;

use quatre_board::{Position, Size};
use quatre_solver::{Bounds, Goal, Score};

use super::numbers::{self, Numbers};
use super::scores::entry;
use crate::book::error::BookError::{self, Corrupt};

/// The length in bytes of the header that describes a proof in a book's file: the sum of the sizes of its six fields.
const HEADER: usize = 16 + 1 + 1 + 8 + 4 + 4;

/// The description of a stored proof: what it proves, and what it cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProofInfo {
    /// The position that the proof is about, or its mirror image.
    pub root: Position,
    /// Whether the proof is of the exact score, or only of the result.
    pub goal: Goal,
    /// The number of plies for which `quatre book strip` has turned the proof into moves to play, or 0 if it has not run.
    pub filled: usize,
    /// The nodes that were searched for the proof, without those of jobs that workers solved.
    pub nodes: u64,
    /// The time that the proof took, summed over the threads.
    pub seconds: u32,
}

/// The proven bounds on positions that have no forced move, by [`Position::key`].
pub type Proven = BTreeMap<u128, Bounds>;

/// The place of a proof in a book's bytes, which hold its keys in order and then a lower and an upper bound for each.
#[derive(Clone, Debug)]
pub struct ProofSection {
    pub info: ProofInfo,
    pub count: usize,
    pub bytes: Range<usize>,
}

pub fn write(info: ProofInfo, proven: &Proven, out: &mut Vec<u8>) {
    out.extend(info.root.key().to_le_bytes());
    out.extend([u8::from(info.goal == Goal::Exact), info.filled as u8]);
    out.extend(info.nodes.to_le_bytes());
    out.extend([info.seconds, proven.len() as u32].map(u32::to_le_bytes).as_flattened());
    numbers::write(info.root.size(), proven.keys().copied(), out);
    out.extend(
        proven
            .values()
            .flat_map(|bounds| [bounds.lower, bounds.upper].map(|score| score.value() as u8)),
    );
}

impl ProofSection {
    /// Reads the header of the proof that begins at `start`. The caller must check that its entries fit in `book`.
    pub fn read(size: Size, book: &[u8], start: usize) -> Result<ProofSection, BookError> {
        let first = start.saturating_add(HEADER);
        let header = book.get(start..first).ok_or(BookError::Truncated(book.len(), first))?;
        let number = |range: Range<usize>| {
            header[range].iter().rev().fold(0, |n, &byte| n << 8 | u128::from(byte))
        };
        let (root, count) = (Position::from_key(size, number(0..16)), number(30..34) as usize);
        if root.key() != number(0..16)
            || root.board().mover.count_ones() as usize != root.plies() / 2
            || header[16] > 1
        {
            return Err(Corrupt("its proof is of no position"));
        }
        let goal = if header[16] == 1 { Goal::Exact } else { Goal::Result };
        let info = ProofInfo {
            root,
            goal,
            filled: header[17].into(),
            nodes: number(18..26) as u64,
            seconds: number(26..30) as u32,
        };
        Ok(ProofSection {
            info,
            count,
            bytes: first..first.saturating_add(count.saturating_mul(numbers::width(size) + 2)),
        })
    }

    /// Looks up the proven bounds on `position`, which must have no forced move.
    pub fn bounds(&self, book: &[u8], position: &Position) -> Option<Bounds> {
        let (keys, pairs) = self.split(book);
        keys.find(position.key()).map(|index| decode(pairs[index]))
    }

    pub fn entries<'a>(
        &self,
        book: &'a [u8],
    ) -> impl Iterator<Item = (Position, Bounds)> + use<'a> {
        let ((keys, pairs), size) = (self.split(book), self.info.root.size());
        keys.iter()
            .zip(pairs)
            .map(move |(key, &pair)| (Position::from_key(size, key), decode(pair)))
    }

    /// Tells whether the keys are sorted and are all positions, and whether all bounds are possible on this board.
    pub fn is_well_formed(&self, book: &[u8]) -> bool {
        let ((keys, pairs), size) = (self.split(book), self.info.root.size());
        let is_possible = |Bounds { lower, upper }| {
            let (most, widest) = (size.cells() as i32 / 2, Bounds::UNKNOWN);
            widest.lower <= lower
                && lower <= upper
                && upper <= widest.upper
                && lower.value() <= most
                && -most <= upper.value()
        };
        keys.iter().is_sorted_by(|a, b| a < b)
            && keys.iter().all(|key| entry(size, key, Score::DRAW).is_some())
            && pairs.iter().copied().map(decode).all(is_possible)
    }

    fn split<'a>(&self, book: &'a [u8]) -> (Numbers<'a>, &'a [[u8; 2]]) {
        let (keys, pairs) =
            Numbers::split(self.info.root.size(), self.count, &book[self.bytes.clone()]);
        (keys, pairs.as_chunks().0)
    }
}

fn decode(pair: [u8; 2]) -> Bounds {
    let [lower, upper] = pair.map(|byte| Score::new((byte as i8).into()));
    Bounds { lower, upper }
}
