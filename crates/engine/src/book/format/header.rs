//! What a stored file says of itself.

use quatre_board::Size;

use crate::book::error::BookError::{self, Corrupt};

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

/// How a book and a journal both begin: their name, the version and the board.
pub fn opening(magic: &[u8; 8], version: u16, size: Size) -> Vec<u8> {
    let board = [size.width(), size.height(), size.connect()].map(|number| number as u8);
    [&magic[..], &version.to_le_bytes(), &board].concat()
}

/// The board of a file that has an [`opening`], a version up to `latest`, and at least `length` bytes.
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

/// The deepest ply that can be listed: its shapes times their colourings, halved for mirrors.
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
