//! What the search needs of an instruction set.

use portable_atomic::Ordering::Relaxed;

use super::bucket::Bucket;
use super::lanes::Lanes;
use super::layer::Layer;

/// An instruction set. A value is the proof that this machine has it.
pub trait Cpu: Copy + Send + Sync {
    /// Its vector of 64-bit boards.
    type Narrow: Lanes<Word = u64>;
    /// Its vector of 128-bit boards.
    type Wide: Lanes<Word = u128>;

    /// Calls `work`, which is inlined into a function compiled for this instruction set.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// The output of a network's layer.
    #[inline(always)]
    fn evaluate<const GROUPS: usize>(
        self,
        layer: &Layer<'_, GROUPS>,
        inputs: [u32; GROUPS],
    ) -> i32 {
        layer.evaluate(inputs)
    }

    /// A bucket's entries, each read atomically.
    #[inline(always)]
    fn read(self, bucket: &Bucket) -> [u128; 4] {
        bucket.0.each_ref().map(|entry| entry.load(Relaxed))
    }

    /// Writes one of a bucket's entries atomically.
    #[inline(always)]
    fn write(self, bucket: &Bucket, slot: usize, entry: u128) {
        bucket.0[slot].store(entry, Relaxed);
    }

    /// The low half of the bucket's entry whose bits under `mask` are `wanted`, or else zero.
    #[inline(always)]
    fn find(self, bucket: &Bucket, mask: u128, wanted: u128) -> u64 {
        let found = self.read(bucket).into_iter().find(|entry| entry & mask == wanted);
        found.unwrap_or(0) as u64
    }
}

/// A bitboard, and the vector of it that each instruction set has.
pub trait Vectored: crate::board::Word + Lanes {
    /// The vector on `C`.
    type On<C: Cpu>: Lanes<Word = Self>;
}

impl Vectored for u64 {
    type On<C: Cpu> = C::Narrow;
}

impl Vectored for u128 {
    type On<C: Cpu> = C::Wide;
}
