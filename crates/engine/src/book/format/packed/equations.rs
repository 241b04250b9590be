//! Stores a few bits for each of many keys, in hardly more room than the bits themselves take, and without the keys.
//!
//! A key's hash picks a *chunk* of about a thousand bytes. For each bit of its code, the hash then picks 16 bytes in that chunk,
//! and a random mask. The bit is the parity of the stored bits under the mask. So every bit is a linear equation, and the writer
//! solves the equations of each chunk. This is the ribbon of Peter Dillinger and Stefan Walzer (2021).

/// The number of bytes that one equation covers.
const SPAN: usize = 16;
/// The number of bits that a chunk holds on average. A much larger chunk would seldom have a solution without spare room.
const CHUNK_BITS: usize = 8192;
/// An equation may be placed this many bytes beyond either end of its chunk, and is then moved inside. That fills the ends.
const OVERHANG: usize = 4;
/// The step between the numbers that are stirred to make a stream of hashes.
const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// Returns a hash of `number`, by the last step of the generator SplitMix64.
pub fn stirred(number: u64) -> u64 {
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

/// Turns a `hash` into a number below `count`.
pub fn scaled(hash: u64, count: usize) -> usize {
    (((hash >> 32) * count as u64) >> 32) as usize
}

/// The bits that are stored for one key, the first of them lowest.
#[derive(Clone, Copy, Default)]
pub struct Code {
    bits: u32,
    len: u8,
}

impl Code {
    /// Appends `bit`, and returns it.
    pub fn push(&mut self, bit: bool) -> bool {
        (self.bits, self.len) = (self.bits | u32::from(bit) << self.len, self.len + 1);
        bit
    }
}

/// The equations of one key, in a chunk of `length` bytes. They differ with the length, so a writer who fails can try the next.
struct Stream {
    state: u64,
    length: usize,
}

impl Stream {
    fn new(hash: u64, length: usize) -> Stream {
        Stream { state: stirred(hash ^ length as u64), length }
    }

    /// Returns the next equation's first byte, and its mask.
    fn next(&mut self) -> (usize, u128) {
        let [place, low, high] = [(); 3].map(|()| {
            self.state = self.state.wrapping_add(STEP);
            stirred(self.state)
        });
        let last = self.length - SPAN;
        let start = scaled(place, last + 1 + 2 * OVERHANG).saturating_sub(OVERHANG).min(last);
        (start, u128::from(high) << 64 | u128::from(low))
    }
}

/// Stored codes: the number of chunks, where each begins and the last one ends, and the chunks. Each number takes four bytes.
pub struct Equations<'a>(pub &'a [u8]);

/// A reader of the bits of one key's code.
pub struct Bits<'a>(&'a [u8], Stream);

impl Bits<'_> {
    pub fn next_bit(&mut self) -> bool {
        let (start, mask) = self.1.next();
        let bytes = self.0[start..].first_chunk().expect("an equation lies within its chunk");
        (u128::from_le_bytes(*bytes) & mask).count_ones() % 2 == 1
    }
}

impl<'a> Equations<'a> {
    fn number(&self, index: usize) -> Option<usize> {
        Some(u32::from_le_bytes(*self.0.as_chunks().0.get(index)?) as usize)
    }

    fn chunk(&self, index: usize) -> Option<&'a [u8]> {
        self.0
            .get(self.number(1 + index)?..self.number(2 + index)?)
            .filter(|chunk| chunk.len() >= SPAN)
    }

    pub fn is_well_formed(&self) -> bool {
        self.number(0)
            .is_some_and(|count| count > 0 && (0..count).all(|index| self.chunk(index).is_some()))
    }

    /// Returns the bits that were stored for `key`. For any other key, and past the end of a code, they mean nothing.
    pub fn bits(&self, key: u64) -> Bits<'a> {
        let hash = stirred(key);
        let chunk = self.number(0).and_then(|count| self.chunk(scaled(hash, count)));
        let chunk = chunk.expect("a book is checked when it is opened");
        Bits(chunk, Stream::new(hash, chunk.len()))
    }
}

/// Returns the bytes that store each key's code.
pub fn write(mut codes: Vec<(u64, Code)>) -> Vec<u8> {
    codes.iter_mut().for_each(|(key, _)| *key = stirred(*key));
    codes.sort_unstable_by_key(|&(hash, _)| hash);
    let bits =
        |codes: &[(u64, Code)]| codes.iter().map(|(_, code)| usize::from(code.len)).sum::<usize>();
    let count = bits(&codes) / CHUNK_BITS + 1;
    let (mut numbers, mut chunks, mut rest) =
        (vec![count, 4 * (count + 2)], Vec::new(), &codes[..]);
    for index in 0..count {
        let own;
        (own, rest) =
            rest.split_at(rest.partition_point(|&(hash, _)| scaled(hash, count) <= index));
        let mut lengths = bits(own).div_ceil(8).max(SPAN)..;
        chunks.extend(
            lengths.find_map(|length| solve(own, length)).expect("a long chunk has a solution"),
        );
        numbers.push(4 * (count + 2) + chunks.len());
    }
    numbers.into_iter().flat_map(|number| (number as u32).to_le_bytes()).chain(chunks).collect()
}

/// Looks for a chunk of `length` bytes that gives every hash its code, by Gaussian elimination.
fn solve(codes: &[(u64, Code)], length: usize) -> Option<Vec<u8>> {
    let mut equations = Vec::new();
    for &(hash, Code { bits, len }) in codes {
        let mut stream = Stream::new(hash, length);
        equations.extend((0..len).map(|index| (stream.next(), bits >> index & 1 == 1)));
    }
    equations.sort_unstable_by_key(|&((start, _), _)| start);
    // For each bit of the chunk, this has the equation whose mask begins there, and its value.
    let mut rows = vec![(0_u128, false); 8 * length];
    for ((start, mut mask), mut value) in equations {
        let mut at = 8 * start;
        while mask != 0 {
            at += mask.trailing_zeros() as usize;
            mask >>= mask.trailing_zeros();
            if rows[at].0 == 0 {
                rows[at] = (mask, value);
            }
            (mask, value) = (mask ^ rows[at].0, value ^ rows[at].1);
        }
        if value {
            return None;
        }
    }
    let (mut chunk, mut later) = (vec![0; length], 0_u128);
    for (at, (mask, value)) in rows.into_iter().enumerate().rev() {
        let bit = value ^ ((later << 1 & mask).count_ones() % 2 == 1);
        later = later << 1 | u128::from(bit);
        chunk[at / 8] |= u8::from(bit) << (at % 8);
    }
    Some(chunk)
}
