//! One place on a board.

use std::fmt;

use super::bits::{Bits, Word};
use super::geometry::Geometry;
use super::size::Column;

/// A place on a board. It displays as `d1`: a letter for the column, and the row counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// Its column.
    pub column: Column,
    /// The number of cells below it.
    pub row: usize,
}

impl Cell {
    /// The cells of a bitboard, column by column.
    #[doc(hidden)]
    pub fn all<G: Geometry>(g: G, cells: G::Word) -> impl Iterator<Item = Cell> {
        each(cells).map(move |cell| Cell {
            column: g.column_of(cell),
            row: (cell.first_index() % g.stride()) as usize,
        })
    }
}

/// Each cell of a bitboard as a bitboard of its own.
pub fn each<W: Word>(cells: W) -> impl Iterator<Item = W> {
    let rests = std::iter::successors(Some(cells), |rest| Some(rest.without_first()));
    rests.take_while(|&rest| rest != W::ZERO).map(Bits::first)
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a'.saturating_add(self.column.index() as u8)), self.row + 1)
    }
}
