use quatre_board::Geometry;

use crate::isa::{Lanes, Numbers};

/// One bitboard for each child of a node. The low and high 64 bits are in separate arrays, as SIMD vectors hold them.
#[repr(align(64))]
pub struct Boards<G: Geometry> {
    low: G::Slots<u64>,
    /// Bits 64 to 127 of each bitboard. They are unused on boards that fit in 64 bits.
    high: G::Slots<u64>,
}

impl<G: Geometry> Default for Boards<G> {
    fn default() -> Self {
        Boards { low: Default::default(), high: Default::default() }
    }
}

impl<G: Geometry> Boards<G> {
    #[inline(always)]
    pub fn load<V: Lanes<Word = G::Word>>(&self, at: usize) -> V {
        V::join(Numbers::load(&self.low.as_ref()[at..]), Numbers::load(&self.high.as_ref()[at..]))
    }

    #[inline(always)]
    pub fn store<V: Lanes<Word = G::Word>>(&mut self, at: usize, boards: V) {
        boards.low().store(&mut self.low.as_mut()[at..]);
        if size_of::<G::Word>() > 8 {
            boards.high().store(&mut self.high.as_mut()[at..]);
        }
    }
}

/// Lists the indices of the set bits, from the lowest.
#[inline(always)]
pub fn slots(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        slot
    })
}
