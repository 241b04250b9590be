//! The header that books and journals begin with.

use quatre_board::Size;

use crate::book::error::BookError::{self, Corrupt};

/// The fields at the start of a book's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub size: Size,
    /// Once its build is done, the book answers every position with this many stones or fewer.
    pub depth: usize,
    /// Each entry with more than `depth` stones took more nodes than this to solve. It is 0 if no such entries were sought.
    pub threshold: u64,
}

/// Returns the first bytes of a book or a journal: the magic number, the format version and the board size.
pub fn opening(magic: &[u8; 8], version: u16, size: Size) -> Vec<u8> {
    let board = [size.width(), size.height(), size.connect()].map(|number| number as u8);
    [&magic[..], &version.to_le_bytes(), &board].concat()
}

/// Checks a file's magic number, version and minimum `length`, and returns the board size that it names.
pub fn read_opening(
    magic: &[u8; 8],
    latest: u16,
    length: usize,
    bytes: &[u8],
) -> Result<Size, BookError> {
    if !bytes.iter().zip(magic).all(|(a, b)| a == b) {
        return Err(BookError::NotABook);
    }
    let bytes = bytes.get(..length).ok_or(BookError::Truncated(bytes.len(), length))?;
    match u16::from_le_bytes([bytes[8], bytes[9]]) {
        0 => Err(Corrupt("its version is 0")),
        version if version <= latest => {
            Size::new(bytes[10].into(), bytes[11].into(), bytes[12].into())
                .map_err(|_| Corrupt("it names no supported board"))
        }
        version => Err(BookError::Newer(version)),
    }
}

/// The most positions that one ply of a book may have, by the estimate of [`max_depth`].
const MAX_POSITIONS: f64 = 1e8;

/// Returns the deepest ply whose positions fit in memory. Their number is estimated as the ways to stack that many stones, times
/// the ways to colour them, halved for mirror images.
pub fn max_depth(size: Size) -> usize {
    let mut shapes = vec![0.0; size.cells() + 1];
    shapes[0] = 1.0;
    for _ in size.columns() {
        let stacked = |n: usize| shapes[n.saturating_sub(size.height())..=n].iter().sum();
        shapes = (0..=size.cells()).map(stacked).collect();
    }
    let colourings = |n: usize| (1..=n / 2).map(|k| (n + 1 - k) as f64 / k as f64).product::<f64>();
    let fits = |&ply: &usize| shapes[ply] * colourings(ply) / 2.0 <= MAX_POSITIONS;
    (0..size.cells()).take_while(fits).last().unwrap_or(0)
}
