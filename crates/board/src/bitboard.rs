//! The stones as the searches hold them: two bitboards, and no checks.

use super::bits::{Bits, Word};
use super::geometry::Geometry;
use super::lines;
use super::size::Column;

/// The stones of a game in one geometry.
#[derive(Clone, Copy, Debug)]
pub struct Board<G: Geometry> {
    /// The layout of the two bitboards.
    pub geometry: G,
    /// The stones of the player to move.
    pub mover: G::Word,
    /// The stones of the player who has just moved.
    pub follower: G::Word,
}

impl<G: Geometry> Board<G> {
    /// The number of stones.
    #[inline]
    pub fn plies(&self) -> usize {
        (self.mover | self.follower).count() as usize
    }

    /// The cells without a stone.
    #[inline]
    pub fn empty(&self) -> G::Word {
        self.geometry.full() ^ (self.mover | self.follower)
    }

    /// The cell that a stone would reach in each column.
    #[inline]
    pub fn playable(&self) -> G::Word {
        lines::playable(self.empty())
    }

    /// The cell that a stone would reach in `column`, unless it is full.
    #[inline]
    pub fn landing(&self, column: Column) -> Option<G::Word> {
        Some(self.playable() & self.geometry.column(column)).filter(|&cell| cell != G::Word::ZERO)
    }

    /// The board after the mover takes the playable `cell`.
    #[inline]
    pub fn with(&self, cell: G::Word) -> Self {
        Board { geometry: self.geometry, mover: self.follower, follower: self.mover | cell }
    }

    /// Whether the last move completed a line.
    #[inline]
    pub fn is_won(&self) -> bool {
        lines::any_within(self.geometry, self.follower) != G::Word::ZERO
    }

    /// The playable cells that win at once.
    #[inline]
    pub fn winning_cells(&self) -> G::Word {
        lines::threats(self.geometry, self.mover, self.playable())
    }

    /// A number that no other board of this geometry has: in each column the mover's stones,
    /// under a bit that marks its height.
    #[inline]
    pub fn key(&self) -> G::Word {
        self.mover.plus(self.mover | self.follower).plus(self.geometry.bottom())
    }

    /// The same stones in another geometry of the same size.
    #[inline]
    pub fn convert<H: Geometry>(&self, geometry: H) -> Board<H> {
        let (from, to) = (self.geometry.stride(), geometry.stride());
        let convert = |stones: G::Word| {
            let columns = self.geometry.size().columns();
            columns.fold(H::Word::empty(), |moved, column| {
                let index = column.index() as u32;
                let cells = (stones & self.geometry.column(column)) >> (index * from);
                moved | (H::Word::truncate(cells.widen()) << (index * to))
            })
        };
        Board { geometry, mover: convert(self.mover), follower: convert(self.follower) }
    }
}
