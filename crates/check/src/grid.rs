//! Cells and lines as bits.
//!
//! Cell (column, row) is bit `column * (height + 1) + row`. A spare bit on top of each column keeps a line from running on into
//! the next column. A line is named by its lowest bit, its *start*.

use crate::{Refusal, require};

/// A set of cells, with one bit for each.
pub type Cells = u128;
/// A set of lines, as the first cells of the horizontal, the rising, the falling and the vertical ones.
pub type Lines = [Cells; 4];

/// A board size and the length of a winning line, with the bit sets that follow from them.
pub struct Grid {
    pub width: u32,
    pub height: u32,
    pub connect: u32,
    pub cells: Cells,
    pub lines: Lines,
    /// The distance in bits from one cell of a line to the next, for each of the four directions.
    steps: [u32; 4],
    bottom_row: Cells,
}

/// Builds a set of lines by calling `direction` with 0 to 3: horizontal, rising, falling and vertical.
pub fn by_direction(direction: impl Fn(usize) -> Cells) -> Lines {
    [direction(0), direction(1), direction(2), direction(3)]
}

/// Splits a set of cells into single cells, from the lowest bit up.
pub fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let first = cells & cells.wrapping_neg();
        cells ^= first;
        (first != 0).then_some(first)
    })
}

impl Grid {
    pub fn new(width: u32, height: u32, connect: u32) -> Result<Grid, Refusal> {
        let is_side = |side: u32| (4..=16).contains(&side);
        let fits = is_side(width) && is_side(height) && width * (height + 1) <= 128;
        require(fits && (connect == 4 || connect == 5), "there is no such board")?;
        let bottom_row = (0..width).map(|column| 1 << (column * (height + 1))).sum();
        let cells = bottom_row * ((1 << height) - 1);
        let steps = [height + 1, height + 2, height, 1];
        let grid = Grid { width, height, connect, cells, lines: [0; 4], steps, bottom_row };
        Ok(Grid { lines: grid.within(cells), ..grid })
    }

    pub fn bytes(&self) -> usize {
        (self.width * (self.height + 1)).div_ceil(8) as usize
    }

    /// Returns the cells of a column, or no cells if the column is off the board.
    pub fn column(&self, column: u32) -> Cells {
        if column < self.width {
            ((1 << self.height) - 1) << (column * (self.height + 1))
        } else {
            0
        }
    }

    /// Tells whether `cells` can be the empty cells of a position: all are on the board, and no stone floats above one.
    pub fn can_be_empty(&self, cells: Cells) -> bool {
        cells & !self.cells == 0 && (cells << 1) & self.cells & !cells == 0
    }

    /// Returns the cells that have one of `cells` below them in their column.
    pub fn above(&self, cells: Cells) -> Cells {
        // Subtracting 1 in a column changes its bits up to the lowest that is set.
        let capped = cells | (self.bottom_row << self.height);
        self.cells & !(capped ^ (capped - self.bottom_row))
    }

    /// Returns five shifted copies of `cells`, so that a line's start is set in copy n if the line's nth cell is in `cells`. For
    /// lines of four, the fifth copy is `absent`.
    fn along(&self, direction: usize, cells: Cells, absent: Cells) -> [Cells; 5] {
        let step = self.steps[direction] % 32;
        let (second, third) = (cells >> step, cells >> (2 * step));
        let fifth = if self.connect == 5 { third >> (2 * step) } else { absent };
        [cells, second, third, third >> step, fifth]
    }

    /// Returns the lines that lie wholly in `cells`.
    pub fn within(&self, cells: Cells) -> Lines {
        by_direction(|direction| {
            let [a, b, c, d, e] = self.along(direction, cells & self.cells, !0);
            a & b & c & d & e
        })
    }

    /// Returns the lines that pass through at least one of `cells`.
    pub fn through(&self, cells: Cells) -> Lines {
        by_direction(|direction| {
            let [a, b, c, d, e] = self.along(direction, cells, 0);
            (a | b | c | d | e) & self.lines[direction]
        })
    }

    /// Returns the cells of the line that begins at `start` and runs in `direction`.
    pub fn line(&self, direction: usize, start: Cells) -> Cells {
        (0..self.connect).map(|place| start << (place * self.steps[direction])).sum()
    }

    /// Returns each cell that would complete one of `lines`, because all other cells of that line are in `cells`.
    pub fn completing(&self, lines: Lines, cells: Cells) -> Cells {
        let [a, b, c, d] = by_direction(|direction| {
            let [a, b, c, d, e] = self.along(direction, cells, !0);
            let (step, starts) = (self.steps[direction] % 32, lines[direction]);
            let fifth = if self.connect == 5 { starts & a & b & c & d } else { 0 };
            let from_fourth = (starts & a & b & c & e) | fifth << step;
            let from_third = (starts & a & b & d & e) | from_fourth << step;
            let from_second = (starts & a & c & d & e) | from_third << step;
            (starts & b & c & d & e) | from_second << step
        });
        a | b | c | d
    }

    pub fn mirror(&self, cells: Cells) -> Cells {
        let moved = |column: u32| {
            let rows = (cells & self.column(column)) >> (column * (self.height + 1));
            rows << ((self.width - 1 - column) * (self.height + 1))
        };
        (0..self.width).map(moved).sum()
    }

    /// Returns the mirror image of `lines`. Rising lines become falling ones, and a line that crosses columns swaps its two ends.
    pub fn mirror_lines(&self, lines: Lines) -> Lines {
        by_direction(|direction| {
            let from = [0, 2, 1, 3][direction];
            let image = self.mirror(lines[from] & self.lines[from]);
            if direction == 3 {
                image
            } else {
                image >> ((self.connect - 1) * self.steps[direction])
            }
        })
    }
}
