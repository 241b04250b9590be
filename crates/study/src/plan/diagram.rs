//! A plan's picture: a digit on each cell, which says how soon the player takes that cell.

use quatre_board::{Bits, Geometry, Position, Runtime, Size};
use quatre_platform::Draws;

/// The digit of a cell that no rule mentions. Pictures show it as a dot.
pub const BLANK: usize = 9;

/// For each digit, the bitboard of the cells that have it. Every cell of the board has exactly one digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Diagram([u128; BLANK + 1]);

/// One rule of a plan, as a person remembers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub digit: usize,
    /// One cell, or every second empty cell of a column.
    pub cells: u128,
}

impl Diagram {
    pub fn blank(size: Size) -> Diagram {
        let mut cells = [0; BLANK + 1];
        cells[BLANK] = Runtime::<u128>::new(size).full();
        Diagram(cells)
    }

    /// Returns the cells that have `digit`.
    pub fn cells(&self, digit: usize) -> u128 {
        self.0[digit]
    }

    /// Returns the digit of `cell`, or [`BLANK`] if there is no such cell.
    pub fn digit(&self, cell: u128) -> usize {
        self.0.iter().position(|cells| cells & cell != 0).unwrap_or(BLANK)
    }

    /// Returns the diagram with `digit` on these `cells`, which must be on the board.
    #[must_use]
    pub fn with(self, cells: u128, digit: usize) -> Diagram {
        let mut digits = self.0.map(|others| others & !cells);
        digits[digit] |= cells;
        Diagram(digits)
    }

    /// Returns the diagram in which `cell` has a digit of its own, just before the cells that have `digit` now. The order of all
    /// other empty cells stays as it is, unless every digit is in use: then two neighbouring digits become one.
    #[must_use]
    pub fn with_before(
        self,
        cell: u128,
        digit: usize,
        position: &Position,
        rng: &mut fastrand::Rng,
    ) -> Diagram {
        let empty = position.board().empty();
        let mut groups: Vec<u128> =
            self.0[..BLANK].iter().map(|cells| cells & empty & !cell).collect();
        groups.insert(digit, cell);
        let unused = rng.pick((0..=BLANK).filter(|&at| groups[at] == 0).collect::<Vec<_>>());
        let at = unused.unwrap_or_else(|| rng.index(1..BLANK + 1));
        groups[at.saturating_sub(1)] |= groups[at];
        groups.remove(at);
        let blank = Diagram::blank(position.size());
        groups.into_iter().zip(0..).fold(blank, |all, (cells, digit)| all.with(cells, digit))
    }

    /// Returns the cell with the lowest digit that exactly one `playable` cell has, or no cell if all digits cancel.
    #[inline]
    pub fn choice(&self, playable: u128) -> u128 {
        let offers = self.0.iter().map(|cells| cells & playable);
        offers.into_iter().find(|&cells| cells != 0 && cells.without_first() == 0).unwrap_or(0)
    }

    #[must_use]
    pub fn mirror(self, size: Size) -> Diagram {
        Diagram(self.0.map(|cells| Runtime::<u128>::new(size).mirror(cells)))
    }

    /// Returns the same plan for `position` with no digits under stones, and with no gaps between its digits.
    #[must_use]
    pub fn renumbered(self, position: &Position) -> Diagram {
        let used = self.0[..BLANK].iter().map(|cells| cells & position.board().empty());
        let used: Vec<u128> = used.filter(|&cells| cells != 0).collect();
        // People count from 1, so the digit 0 is used only when all others are taken.
        let digits = usize::from(used.len() < BLANK)..;
        digits
            .zip(used)
            .fold(Diagram::blank(position.size()), |all, (digit, cells)| all.with(cells, digit))
    }

    /// Lists the plan's rules for `position`. A column in which every second empty cell has the same digit is one rule, and so is
    /// each other cell that has a digit.
    pub fn rules(&self, position: &Position) -> Vec<Rule> {
        let (g, empty, mut rules) =
            (position.board().geometry, position.board().empty(), Vec::new());
        for column in position.size().columns() {
            let mut left = g.column(column) & empty & !self.0[BLANK];
            for cells in [g.even(), !g.even()].map(|rows| g.column(column) & empty & rows) {
                let digit = self.digit(cells);
                if digit != BLANK && cells & !self.0[digit] == 0 && cells.without_first() != 0 {
                    rules.push(Rule { digit, cells });
                    left ^= cells;
                    break;
                }
            }
            rules.extend(
                quatre_board::each(left).map(|cells| Rule { digit: self.digit(cells), cells }),
            );
        }
        rules
    }
}
