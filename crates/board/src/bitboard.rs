use super::bits::{Bits, Word};
use super::geometry::{Geometry, Runtime};
use super::lines;
use super::size::Column;

/// The stones of both players, as two bitboards that are laid out by the geometry `G`.
#[derive(Clone, Copy, Debug)]
pub struct Board<G: Geometry> {
    pub geometry: G,
    /// The stones of the player to move.
    pub mover: G::Word,
    /// The stones of the player who has just moved.
    pub follower: G::Word,
}

/// The bitboards of a position on a board of any size.
pub type Stones = Board<Runtime<u128>>;

impl<G: Geometry> Board<G> {
    #[inline]
    pub fn plies(&self) -> usize {
        (self.mover | self.follower).count() as usize
    }

    #[inline]
    pub fn empty(&self) -> G::Word {
        self.geometry.full() ^ (self.mover | self.follower)
    }

    #[inline]
    pub fn playable(&self) -> G::Word {
        lines::playable(self.geometry, self.empty())
    }

    /// Returns the cell on which a stone dropped in `column` would land, or `None` if the column is full.
    #[inline]
    pub fn landing(&self, column: Column) -> Option<G::Word> {
        Some(self.playable() & self.geometry.column(column)).filter(|&cell| cell != G::Word::ZERO)
    }

    /// Returns the board after the player to move takes the playable `cell`.
    #[inline]
    pub fn with(&self, cell: G::Word) -> Self {
        Board { geometry: self.geometry, mover: self.follower, follower: self.mover | cell }
    }

    #[inline]
    pub fn is_won(&self) -> bool {
        lines::any_within(self.geometry, self.follower) != G::Word::ZERO
    }

    #[inline]
    pub fn winning_cells(&self) -> G::Word {
        lines::threats(self.geometry, self.mover, self.playable())
    }

    /// Returns the playable cells after which the opponent has no win in one.
    #[inline]
    pub fn safe_moves(&self) -> G::Word {
        lines::safe_moves(
            self.geometry,
            self.playable(),
            lines::threats(self.geometry, self.follower, self.empty()),
        )
    }

    /// Returns a number that identifies the position: the mover's stones, plus one bit just above the stones of each column.
    #[inline]
    pub fn key(&self) -> G::Word {
        const { assert!(!G::IS_PACKED, "a key needs the spare bits") };
        self.mover.plus(self.mover | self.follower).plus(self.geometry.bottom())
    }

    /// Returns this board with its bits laid out by another `geometry` of the same board size.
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
