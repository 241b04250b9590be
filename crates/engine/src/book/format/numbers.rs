//! A sorted list of bitboards, each in as few bytes as the board needs.

use quatre_board::Size;

/// A view of a sorted list of bitboards in a book's bytes.
#[derive(Clone, Copy)]
pub struct Numbers<'a> {
    bytes: &'a [u8],
    width: usize,
}

/// Returns how many bytes one bitboard takes on a board of `size`.
pub fn width(size: Size) -> usize {
    (size.width() * (size.height() + 1)).div_ceil(8)
}

/// Appends `numbers` to `out`. They must be in ascending order.
pub fn write(size: Size, numbers: impl Iterator<Item = u128>, out: &mut Vec<u8>) {
    numbers.for_each(|number| out.extend(&number.to_le_bytes()[..width(size)]));
}

impl<'a> Numbers<'a> {
    /// Splits `bytes` into a list of `count` numbers and the bytes after it.
    pub fn split(size: Size, count: usize, bytes: &'a [u8]) -> (Numbers<'a>, &'a [u8]) {
        let (bytes, rest) = bytes.split_at(count * width(size));
        (Numbers { bytes, width: width(size) }, rest)
    }

    fn get(self, index: usize) -> u128 {
        // One load of the 16 bytes that end with the number is much quicker than a load of each byte.
        let before = &self.bytes[..(index + 1) * self.width];
        match before.last_chunk() {
            Some(&bytes) => u128::from_le_bytes(bytes) >> (128 - 8 * self.width),
            None => before
                .iter()
                .rev()
                .take(self.width)
                .fold(0, |all, &byte| all << 8 | u128::from(byte)),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = u128> {
        (0..self.bytes.len() / self.width).map(move |index| self.get(index))
    }

    /// Finds the index of `wanted` by binary search.
    pub fn find(self, wanted: u128) -> Option<usize> {
        let (mut low, mut high) = (0, self.bytes.len() / self.width);
        while low < high {
            let middle = low.midpoint(high);
            match self.get(middle).cmp(&wanted) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}
