//! What alpha-beta remembers of the positions that it has searched.

use super::Worth;

const BITS: u32 = 15;

/// The outcome of one position's search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Memo {
    /// The whole position, never 0.
    pub key: u128,
    pub lower: Worth,
    pub upper: Worth,
    /// The bounds hold at this depth alone, as the value of plain Min-Max does.
    pub depth: u8,
    /// The index of the best move's cell.
    pub best: u8,
}

/// A small table that one search has to itself, so that its result depends on nothing earlier.
pub struct Memory(Vec<Memo>);

impl Memory {
    /// An empty table.
    pub fn new() -> Memory {
        Memory(vec![Memo::default(); 1 << 6])
    }

    /// Makes room for a search of `depth` plies. A shallow one never pays for a large table.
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

    /// What is remembered of `key`.
    pub fn get(&self, key: u128) -> Option<Memo> {
        Some(self.0[self.index(key)]).filter(|memo| memo.key == key)
    }

    /// Remembers `memo`, over whatever had its place.
    pub fn put(&mut self, memo: Memo) {
        let index = self.index(memo.key);
        self.0[index] = memo;
    }
}
