//! The transposition table of the alpha-beta search.

use super::Worth;

const BITS: u32 = 15;

/// An entry of alpha-beta's transposition table: the bounds on a position's value, and its best move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Memo {
    /// The position's whole key. It is 0 only in an unused entry.
    pub key: u128,
    pub lower: Worth,
    pub upper: Worth,
    /// The depth of the search. The bounds hold only at this depth, since a Min-Max value changes with the depth.
    pub depth: u8,
    /// The bit index of the best move's cell in a bitboard.
    pub best: u8,
}

/// A small transposition table that one search has to itself, so that its result does not depend on earlier searches.
pub struct Memory(Vec<Memo>);

impl Memory {
    pub fn new() -> Memory {
        Memory(vec![Memo::default(); 1 << 6])
    }

    /// Grows the table for a search of `depth` plies, so that a shallow search never pays for a large table.
    pub fn grow(&mut self, depth: usize) {
        let len = 1 << (depth as u32 + 6).min(BITS);
        if len > self.0.len() {
            let old = std::mem::replace(&mut self.0, vec![Memo::default(); len]);
            old.into_iter().filter(|memo| memo.key != 0).for_each(|memo| self.put(memo));
        }
    }

    fn index(&self, key: u128) -> usize {
        let folded = key as u64 ^ ((key >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93);
        (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BITS)) as usize & (self.0.len() - 1)
    }

    pub fn get(&self, key: u128) -> Option<Memo> {
        Some(self.0[self.index(key)]).filter(|memo| memo.key == key)
    }

    /// Stores `memo`, replacing any entry in its slot.
    pub fn put(&mut self, memo: Memo) {
        let index = self.index(memo.key);
        self.0[index] = memo;
    }
}
