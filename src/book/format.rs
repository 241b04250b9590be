//! The bytes of a book: a header, a directory of plies, and each ply's entries.

use std::ops::Range;

use super::dense::{self, Dense};
use super::entries::{Entries, Level};
use super::error::BookError::{self, Corrupt};
use super::numbers::Numbers;
use super::{levels, sparse};
use crate::board::{Geometry, Position, Runtime, Size};
use crate::search::Score;

const MAGIC: &[u8; 8] = b"QUATREBK";
/// The version that is written, and the latest that is read.
pub const VERSION: u16 = 1;
const HEADER: usize = 24;
const DIRECTORY_ROW: usize = 8;
const CHECKSUM: usize = 4;

/// What a book says of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// Its board.
    pub size: Size,
    /// Once its build is done, it answers every position with this many stones or fewer.
    pub depth: usize,
    /// The deeper entries each took more nodes than this; 0 when none were sought.
    pub threshold: u64,
}

/// The entries of one ply.
#[derive(Clone, Debug)]
pub struct Section {
    pub ply: usize,
    /// The number of listed keys, or of shapes when it is dense.
    count: usize,
    dense: Option<Dense>,
    bytes: Range<usize>,
}

impl Section {
    /// The score of `position`, which has this ply.
    pub fn score(&self, book: &[u8], position: &Position) -> Option<Score> {
        let bytes = &book[self.bytes.clone()];
        match self.dense {
            Some(dense) => dense.score(bytes, position),
            None => sparse::score(self.count, bytes, position),
        }
    }

    /// The position and score of each entry.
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

/// The position with this key, if it is a key and a book may hold it with this score.
pub fn entry(size: Size, key: u128, score: Score) -> Option<Position> {
    let position = Position::from_key(size, key);
    (position.key() == key && may_hold(size, &position, score)).then_some(position)
}

/// Whether a book of this size may hold `position` with this score.
pub fn may_hold(size: Size, position: &Position, score: Score) -> bool {
    position.size() == size
        && position.board().mover.count_ones() as usize == position.plies() / 2
        && in_range(size, score.value())
        && Score::at_sight(position).is_none()
}

fn in_range(size: Size, score: i32) -> bool {
    score.unsigned_abs() as usize <= size.cells() / 2
}

/// The book of `entries`. Equal entries give equal bytes.
pub fn encode(entries: &Entries) -> Vec<u8> {
    let Header { size, depth, threshold } = entries.header;
    let (mut directory, mut body) = (Vec::new(), Vec::new());
    for (ply, level) in entries.levels().filter(|(_, level)| !level.is_empty()) {
        directory.extend(encode_level(size, ply, level, &mut body));
    }
    let mut bytes = opening(MAGIC, size);
    bytes.extend([depth as u8, (directory.len() / DIRECTORY_ROW) as u8, 0]);
    bytes.extend(threshold.to_le_bytes());
    bytes.extend(directory.into_iter().chain(body));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Appends the shorter form of `level`, and returns its row of the directory.
fn encode_level(size: Size, ply: usize, level: &Level, out: &mut Vec<u8>) -> [u8; DIRECTORY_ROW] {
    let scores = || level.values().map(|score| score.value());
    let (lowest, highest) = (scores().min().unwrap_or(0), scores().max().unwrap_or(0));
    let shapes = dense::shapes(size, level);
    let dense = Dense { size, ply, shapes: shapes.len(), lowest, highest };
    let is_dense = ply <= dense::MAX_PLY && dense.length() < sparse::length(size, level.len());
    if is_dense {
        dense.write(&shapes, level, out);
    } else {
        sparse::write(size, level, out);
    }
    let [a, b, c, d] = (if is_dense { shapes.len() } else { level.len() } as u32).to_le_bytes();
    [ply as u8, is_dense.into(), lowest as u8, highest as u8, a, b, c, d]
}

/// How a book and a journal both begin: their name, the version and the board.
pub fn opening(magic: &[u8; 8], size: Size) -> Vec<u8> {
    let board = [size.width(), size.height(), size.connect()].map(|number| number as u8);
    [&magic[..], &VERSION.to_le_bytes(), &board].concat()
}

/// The board of a file that has an [`opening`] and at least `length` bytes.
pub fn read_opening(magic: &[u8; 8], length: usize, bytes: &[u8]) -> Result<Size, BookError> {
    if !bytes.iter().zip(magic).all(|(a, b)| a == b) {
        return Err(BookError::NotABook);
    }
    let bytes = bytes.get(..length).ok_or(BookError::Truncated(bytes.len(), length))?;
    match u16::from_le_bytes([bytes[8], bytes[9]]) {
        0 => Err(Corrupt("its version is 0")),
        VERSION => Size::new(bytes[10].into(), bytes[11].into(), bytes[12].into())
            .map_err(|_| Corrupt("it names no supported board")),
        version => Err(BookError::Newer(version)),
    }
}

/// Reads the header and the directory, and checks that the entries fit.
pub fn decode(bytes: &[u8]) -> Result<(Header, Vec<Section>), BookError> {
    let size = read_opening(MAGIC, HEADER, bytes)?;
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
        let start = end;
        end += dense.map_or(sparse::length(size, count), Dense::length);
        sections.push(Section { ply, count, dense, bytes: start..end });
    }
    match bytes.len().checked_sub(end + CHECKSUM) {
        None => Err(BookError::Truncated(bytes.len(), end + CHECKSUM)),
        Some(1..) => Err(Corrupt("bytes follow its end")),
        Some(0) if header.depth > levels::max_depth(size) => {
            Err(Corrupt("its depth is impossible"))
        }
        Some(0) => Ok((header, sections)),
    }
}

/// Checks every byte of a book that [`decode`] has read.
pub fn check(bytes: &[u8], size: Size, sections: &[Section]) -> Result<(), BookError> {
    let (content, checksum) = bytes.split_at(bytes.len() - CHECKSUM);
    if crc32fast::hash(content).to_le_bytes() != checksum {
        return Err(Corrupt("its checksum does not match"));
    }
    if !sections.iter().all(|section| section.is_well_formed(size, bytes)) {
        return Err(Corrupt("it lists something that is no position"));
    }
    Ok(())
}
