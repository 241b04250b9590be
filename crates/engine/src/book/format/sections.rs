//! A whole book's bytes, and the section of each ply in them.

use std::ops::Range;

use quatre_board::{Geometry, Position, Runtime, Size};
use quatre_solver::Score;

use super::dense::{self, Dense};
use super::header::{Header, max_depth, opening, read_opening};
use super::numbers::Numbers;
use super::proof::{self, ProofInfo, ProofSection, Proven};
use super::scores::{Scores, entry, in_range};
use super::sparse;
use crate::book::error::BookError::{self, Corrupt};
use crate::book::kinds::BOOK_MAGIC;

/// The format version of a book that has a proof. A book without one is written as version 1.
const WITH_PROOF: u16 = 2;
const HEADER: usize = 24;
const DIRECTORY_ROW: usize = 8;
const CHECKSUM: usize = 4;

/// Where the parts of a book lie in its bytes.
#[derive(Clone, Debug)]
pub struct Contents {
    pub header: Header,
    pub sections: Vec<Section>,
    pub proof: Option<ProofSection>,
}

/// Where a book's bytes hold the scores of the positions with `ply` stones, and how those scores are encoded.
#[derive(Clone, Debug)]
pub struct Section {
    pub ply: usize,
    /// The number of positions in the section or, if it is `dense` and so stores no keys, of distinct sets of occupied cells.
    count: usize,
    dense: Option<Dense>,
    bytes: Range<usize>,
}

impl Section {
    pub fn score(&self, book: &[u8], position: &Position) -> Option<Score> {
        let bytes = &book[self.bytes.clone()];
        match self.dense {
            Some(dense) => dense.score(bytes, position),
            None => sparse::score(self.count, bytes, position),
        }
    }

    pub fn entries<'a>(
        &self,
        size: Size,
        book: &'a [u8],
    ) -> Box<dyn Iterator<Item = (Position, Score)> + 'a> {
        let bytes = &book[self.bytes.clone()];
        let position = move |(key, score)| (Position::from_key(size, key), score);
        match self.dense {
            Some(dense) => Box::new(dense.entries(bytes)),
            None => Box::new(sparse::entries(size, self.count, bytes).map(position)),
        }
    }

    fn is_well_formed(&self, size: Size, book: &[u8]) -> bool {
        let bytes = &book[self.bytes.clone()];
        let (listed, g) = (Numbers::split(size, self.count, bytes).0, Runtime::<u128>::new(size));
        let is_shape = |shape: u128| {
            let floats = shape & !g.bottom() & !(shape << 1) != 0;
            shape & !g.full() == 0 && !floats && shape.count_ones() as usize == self.ply
        };
        let is_entry =
            |(key, score)| entry(size, key, score).is_some_and(|p| p.plies() == self.ply);
        listed.iter().is_sorted_by(|a, b| a < b)
            && match self.dense {
                Some(_) => listed.iter().all(is_shape),
                None => sparse::entries(size, self.count, bytes).all(is_entry),
            }
    }
}

/// Returns the bytes of a book's file. The same contents always give the same bytes.
pub fn encode(header: Header, plies: &[Scores], proof: Option<(ProofInfo, &Proven)>) -> Vec<u8> {
    let Header { size, depth, threshold } = header;
    let (mut directory, mut body) = (Vec::new(), Vec::new());
    for (ply, scores) in plies.iter().enumerate().filter(|(_, scores)| !scores.is_empty()) {
        directory.extend(encode_ply(size, ply, scores, &mut body));
    }
    let mut bytes = opening(BOOK_MAGIC, if proof.is_some() { WITH_PROOF } else { 1 }, size);
    bytes.extend([depth as u8, (directory.len() / DIRECTORY_ROW) as u8, 0]);
    bytes.extend(threshold.to_le_bytes());
    bytes.extend(directory.into_iter().chain(body));
    if let Some((info, proven)) = proof {
        proof::write(info, proven, &mut bytes);
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Appends one ply's `scores` to `out` in the shorter of two encodings, and returns their row of the file's table of contents.
fn encode_ply(size: Size, ply: usize, scores: &Scores, out: &mut Vec<u8>) -> [u8; DIRECTORY_ROW] {
    let values = || scores.values().map(|score| score.value());
    let (lowest, highest) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let shapes = dense::shapes(size, scores);
    let dense = Dense { size, ply, shapes: shapes.len(), lowest, highest };
    let is_dense = ply <= dense::MAX_PLY && dense.length() < sparse::length(size, scores.len());
    if is_dense {
        dense.write(&shapes, scores, out);
    } else {
        sparse::write(size, scores, out);
    }
    let [a, b, c, d] = (if is_dense { shapes.len() } else { scores.len() } as u32).to_le_bytes();
    [ply as u8, is_dense.into(), lowest as u8, highest as u8, a, b, c, d]
}

/// Reads the header and the directory, and checks that the entries fit.
pub fn decode(bytes: &[u8]) -> Result<Contents, BookError> {
    let size = read_opening(BOOK_MAGIC, WITH_PROOF, HEADER, bytes)?;
    let threshold = u64::from_le_bytes(std::array::from_fn(|at| bytes[16 + at]));
    let header = Header { size, depth: bytes[13].into(), threshold };
    let mut end = HEADER + usize::from(bytes[14]) * DIRECTORY_ROW;
    let directory = bytes.get(HEADER..end).ok_or(BookError::Truncated(bytes.len(), end))?;
    let mut sections: Vec<Section> = Vec::new();
    for &[ply, kind, lowest, highest, a, b, c, d] in directory.as_chunks().0 {
        let (ply, count) = (usize::from(ply), u32::from_le_bytes([a, b, c, d]) as usize);
        let (lowest, highest) = (i32::from(lowest as i8), i32::from(highest as i8));
        let is_next = ply < size.cells() && sections.last().is_none_or(|last| last.ply < ply);
        let has_scores = lowest <= highest && in_range(size, lowest) && in_range(size, highest);
        if !is_next || !has_scores || kind > u8::from(ply <= dense::MAX_PLY) {
            return Err(Corrupt("its directory is impossible"));
        }
        let dense = (kind == 1).then_some(Dense { size, ply, shapes: count, lowest, highest });
        // Each item takes a byte or more, and this keeps the lengths from overflowing.
        if count > bytes.len() {
            return Err(BookError::Truncated(bytes.len(), count));
        }
        let start = end;
        end = end.saturating_add(dense.map_or(sparse::length(size, count), Dense::length));
        sections.push(Section { ply, count, dense, bytes: start..end });
    }
    let proof = (u16::from(bytes[8]) == WITH_PROOF)
        .then(|| ProofSection::read(size, bytes, end))
        .transpose()?;
    let end = proof.as_ref().map_or(end, |proof| proof.bytes.end);
    match bytes.len().checked_sub(end.saturating_add(CHECKSUM)) {
        None => Err(BookError::Truncated(bytes.len(), end.saturating_add(CHECKSUM))),
        Some(1..) => Err(Corrupt("bytes follow its end")),
        Some(0) if header.depth > max_depth(size) => Err(Corrupt("its depth is impossible")),
        Some(0) => Ok(Contents { header, sections, proof }),
    }
}

/// Checks the checksum of a book that [`decode`] has read, and that every entry is well formed.
pub fn check(
    bytes: &[u8],
    Contents { header, sections, proof }: &Contents,
) -> Result<(), BookError> {
    let (content, checksum) = bytes.split_at(bytes.len() - CHECKSUM);
    if crc32fast::hash(content).to_le_bytes() != checksum {
        return Err(Corrupt("its checksum does not match"));
    }
    if !sections.iter().all(|section| section.is_well_formed(header.size, bytes))
        || !proof.iter().all(|proof| proof.is_well_formed(bytes))
    {
        return Err(Corrupt("it lists something that is no position"));
    }
    Ok(())
}
