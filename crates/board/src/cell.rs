use std::fmt;

use super::bits::{Bits, Word};
use super::geometry::Geometry;
use super::size::Column;

/// A place on a board. It displays as text such as `d1`: a letter for the column, and the row counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// The column that the cell is in.
    pub column: Column,
    /// The row of the cell, counted from 0 at the bottom.
    pub row: usize,
}

impl Cell {
    /// Lists the cells of a bitboard, column by column from the left.
    #[doc(hidden)]
    pub fn all<G: Geometry>(g: G, cells: G::Word) -> impl Iterator<Item = Cell> {
        each(cells).map(move |cell| Cell {
            column: g.column_of(cell),
            row: (cell.first_index() % g.stride()) as usize,
        })
    }

    /// Names a `line` of cells by its two ends, such as `a1–d4`.
    #[doc(hidden)]
    pub fn span<G: Geometry>(g: G, line: G::Word) -> String {
        let ends = [Cell::all(g, line).next(), Cell::all(g, line).last()];
        ends.iter().flatten().map(Cell::to_string).collect::<Vec<_>>().join("–")
    }
}

/// Splits a bitboard into bitboards of one cell each, from the lowest bit up.
pub fn each<W: Word>(cells: W) -> impl Iterator<Item = W> {
    let rests = std::iter::successors(Some(cells), |rest| Some(rest.without_first()));
    rests.take_while(|&rest| rest != W::ZERO).map(Bits::first)
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a'.saturating_add(self.column.index() as u8)), self.row + 1)
    }
}
