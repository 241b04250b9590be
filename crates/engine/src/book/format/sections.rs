//! A whole book's bytes, and the section of each ply in them.

use std::ops::Range;

use quatre_board::{Geometry, Position, Runtime, Size};
use quatre_solver::{IS_COMPACT, Score};

use super::dense::{self, Dense};
use super::header::{Header, max_depth, opening, read_opening};
use super::numbers::Numbers;
use super::packed::{self, Earlier, Packed, Recent};
use super::proof::{self, ProofInfo, ProofSection, Proven};
use super::scores::{Scores, entry, in_range};
use super::sparse;
use crate::book::error::BookError::{self, Corrupt};
use crate::book::kinds::BOOK_MAGIC;

/// The format version of a book that has a proof. A book of plain scores is written as version 1.
const WITH_PROOF: u16 = 2;
/// The format version of a book that has packed sections, and no proof.
pub(super) const PACKED: u16 = 3;
/// The latest version that this build reads. The engine that a page starts with has no room for the packed forms.
const LATEST: u16 = if IS_COMPACT { WITH_PROOF } else { PACKED };
const HEADER: usize = 24;
const DIRECTORY_ROW: usize = 8;
const CHECKSUM: usize = 4;

/// Where the parts of a book lie in its bytes.
#[derive(Debug)]
pub struct Contents {
    pub version: u16,
    pub header: Header,
    pub sections: Vec<Section>,
    pub proof: Option<ProofSection>,
    recent: Recent,
}

/// Where a book's bytes hold the scores of the positions with `ply` stones, and how those scores are encoded.
#[derive(Clone, Debug)]
pub struct Section {
    pub ply: usize,
    /// The number of positions in the section or, if it is dense, of distinct sets of occupied cells.
    count: usize,
    form: Form,
    bytes: Range<usize>,
}

/// How a section gives its scores. The directory has them by number, in this order.
#[derive(Clone, Copy, Debug)]
enum Form {
    Sparse,
    Dense(Dense),
    Packed(Packed),
    /// The section stores nothing. Each score follows from the next ply, which is packed.
    Derived,
}

pub(super) const PACKED_FORM: u8 = 2;
pub(super) const DERIVED_FORM: u8 = 3;

impl Contents {
    /// Returns the score that `book`, whose contents these are, has for a position of its board.
    pub fn score(&self, book: &[u8], position: &Position) -> Option<Score> {
        let ply = position.plies();
        let section = self.sections.iter().find(|section| section.ply == ply)?;
        let (bytes, score) =
            (&book[section.bytes.clone()], |other: &Position| self.score(book, other));
        let packed = match section.form {
            Form::Sparse => return sparse::score(section.count, bytes, position),
            Form::Dense(dense) => return dense.score(bytes, position),
            _ if IS_COMPACT => unreachable!("this build opens no packed book"),
            Form::Packed(packed) => Some(packed),
            Form::Derived => None,
        };
        let earlier: Option<Earlier<'_>> = (ply == self.header.depth).then_some(&score);
        self.recent.score(position.board().key() as u64, || match packed {
            _ if !packed::is_listed(position) => None,
            Some(packed) => Some(packed.score(bytes, position, earlier)),
            None => Score::of_children(position, |child| {
                score(child).or_else(|| Score::at_sight(child))
            }),
        })
    }
}

impl Section {
    /// Returns the number of positions that the section has a score for.
    pub fn len(&self, size: Size, book: &[u8]) -> usize {
        match self.form {
            Form::Dense(_) => self.positions(size, book).count(),
            _ => self.count,
        }
    }

    /// Lists the section's positions, each with its score unless the section is packed or derived.
    pub fn positions<'a>(
        &self,
        size: Size,
        book: &'a [u8],
    ) -> Box<dyn Iterator<Item = (Position, Option<Score>)> + 'a> {
        let bytes = &book[self.bytes.clone()];
        let position = move |(key, score)| (Position::from_key(size, key), Some(score));
        match self.form {
            Form::Sparse => Box::new(sparse::entries(size, self.count, bytes).map(position)),
            Form::Dense(dense) => {
                Box::new(dense.entries(bytes).map(|(at, score)| (at, Some(score))))
            }
            _ => Box::new(packed::listed(size, self.ply).map(|position| (position, None))),
        }
    }

    fn is_well_formed(&self, size: Size, book: &[u8]) -> bool {
        let (bytes, g) = (&book[self.bytes.clone()], Runtime::<u128>::new(size));
        let listed = || Numbers::split(size, self.count, bytes).0.iter();
        let is_sorted = || listed().is_sorted_by(|a, b| a < b);
        let is_shape = |shape: u128| {
            let floats = shape & !g.bottom() & !(shape << 1) != 0;
            shape & !g.full() == 0 && !floats && shape.count_ones() as usize == self.ply
        };
        let is_entry =
            |(key, score)| entry(size, key, score).is_some_and(|p| p.plies() == self.ply);
        match self.form {
            Form::Sparse => is_sorted() && sparse::entries(size, self.count, bytes).all(is_entry),
            Form::Dense(_) => is_sorted() && listed().all(is_shape),
            Form::Packed(packed) => packed.is_well_formed(bytes),
            Form::Derived => true,
        }
    }
}

/// Returns the bytes of a book's file. The same contents always give the same bytes.
pub fn encode(header: Header, plies: &[Scores], proof: Option<(ProofInfo, &Proven)>) -> Vec<u8> {
    let plies = plies.iter().enumerate().filter(|(_, scores)| !scores.is_empty());
    let sections: Vec<_> =
        plies.map(|(ply, scores)| encode_ply(header.size, ply, scores)).collect();
    assemble(if proof.is_some() { WITH_PROOF } else { 1 }, header, &sections, proof)
}

/// One section as it is written: its row of the directory, and its bytes.
pub(super) struct Written([u8; DIRECTORY_ROW], Vec<u8>);

impl Written {
    pub fn new(
        ply: usize,
        form: u8,
        [lowest, highest]: [i32; 2],
        count: usize,
        bytes: Vec<u8>,
    ) -> Written {
        let [a, b, c, d] = (count as u32).to_le_bytes();
        Written([ply as u8, form, lowest as u8, highest as u8, a, b, c, d], bytes)
    }
}

pub(super) fn assemble(
    version: u16,
    header: Header,
    sections: &[Written],
    proof: Option<(ProofInfo, &Proven)>,
) -> Vec<u8> {
    let mut bytes = opening(BOOK_MAGIC, version, header.size);
    bytes.extend([header.depth as u8, sections.len() as u8, 0]);
    bytes.extend(header.threshold.to_le_bytes());
    bytes.extend(sections.iter().flat_map(|section| section.0));
    sections.iter().for_each(|section| bytes.extend(&section.1));
    if let Some((info, proven)) = proof {
        proof::write(info, proven, &mut bytes);
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Writes one ply's `scores` in the dense or the sparse form, whichever is shorter.
pub(super) fn encode_ply(size: Size, ply: usize, scores: &Scores) -> Written {
    let mut out = Vec::new();
    let values = || scores.values().map(|score| score.value());
    let (lowest, highest) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let shapes = dense::shapes(size, scores);
    let dense = Dense { size, ply, shapes: shapes.len(), lowest, highest };
    let is_dense = ply <= dense::MAX_PLY && dense.length() < sparse::length(size, scores.len());
    if is_dense {
        dense.write(&shapes, scores, &mut out);
    } else {
        sparse::write(size, scores, &mut out);
    }
    let count = if is_dense { shapes.len() } else { scores.len() };
    Written::new(ply, is_dense.into(), [lowest, highest], count, out)
}

/// Reads the header and the directory, and checks that the entries fit.
pub fn decode(bytes: &[u8]) -> Result<Contents, BookError> {
    let size = read_opening(BOOK_MAGIC, LATEST, HEADER, bytes)?;
    let version = u16::from(bytes[8]);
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
        let may_be_packed =
            version == PACKED && ply <= header.depth && Packed::fits(size, lowest, highest);
        let form = match kind {
            _ if !is_next || !has_scores => None,
            0 => Some(Form::Sparse),
            1 if ply <= dense::MAX_PLY => {
                Some(Form::Dense(Dense { size, ply, shapes: count, lowest, highest }))
            }
            PACKED_FORM if may_be_packed => {
                Some(Form::Packed(Packed::read(bytes, end, [lowest, highest])?))
            }
            DERIVED_FORM => Some(Form::Derived),
            _ => None,
        };
        let form = form.ok_or(Corrupt("its directory is impossible"))?;
        let length = match form {
            Form::Packed(packed) => packed.length(),
            Form::Derived => 0,
            // Each item takes a byte or more, and this keeps the lengths from overflowing.
            _ if count > bytes.len() => return Err(BookError::Truncated(bytes.len(), count)),
            Form::Sparse => sparse::length(size, count),
            Form::Dense(dense) => dense.length(),
        };
        let start = end;
        end = end.saturating_add(length);
        sections.push(Section { ply, count, form, bytes: start..end });
    }
    let is_packed =
        |ply| sections.iter().any(|at| at.ply == ply && matches!(at.form, Form::Packed(_)));
    if sections.iter().any(|at| matches!(at.form, Form::Derived) && !is_packed(at.ply + 1)) {
        return Err(Corrupt("its directory is impossible"));
    }
    let proof =
        (version == WITH_PROOF).then(|| ProofSection::read(size, bytes, end)).transpose()?;
    let end = proof.as_ref().map_or(end, |proof| proof.bytes.end);
    match bytes.len().checked_sub(end.saturating_add(CHECKSUM)) {
        None => Err(BookError::Truncated(bytes.len(), end.saturating_add(CHECKSUM))),
        Some(1..) => Err(Corrupt("bytes follow its end")),
        Some(0) if header.depth > max_depth(size) => Err(Corrupt("its depth is impossible")),
        Some(0) => Ok(Contents { version, header, sections, proof, recent: Recent::default() }),
    }
}

/// Checks the checksum of a book that [`decode`] has read, and that every entry is well formed.
pub fn check(
    bytes: &[u8],
    Contents { header, sections, proof, .. }: &Contents,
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
