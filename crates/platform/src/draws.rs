//! Random choices that a seed repeats on every platform. Those of `fastrand` depend on the width of `usize`.

use std::ops::Range;

/// Draws from a seeded generator, with the same results on WebAssembly as elsewhere.
pub trait Draws {
    /// Returns a number in `range`, which must not be empty.
    fn index(&mut self, range: Range<usize>) -> usize;

    /// Returns one of the `items`, or `None` if there is none.
    fn pick<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    ) -> Option<T> {
        let mut items = items.into_iter();
        let at = (items.len() > 0).then(|| self.index(0..items.len()))?;
        items.nth(at)
    }

    /// Puts the `items` in a random order.
    fn mix<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|at| items.swap(at, self.index(0..at + 1)));
    }
}

impl Draws for fastrand::Rng {
    fn index(&mut self, range: Range<usize>) -> usize {
        self.u64(range.start as u64..range.end as u64) as usize
    }
}
