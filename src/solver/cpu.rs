//! Choosing an instruction set at run time. The search is written once, and compiled for each.

use portable_atomic::Ordering::Relaxed;

use super::lanes::Lanes;
use super::layer::Layer;
use super::table::Bucket;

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

    /// Starts to fetch a bucket from memory.
    #[inline(always)]
    fn prefetch(self, _bucket: &Bucket) {}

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

/// Plain integer code, for any machine.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    type Narrow = u64;
    type Wide = u128;

    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// One of the instruction sets that this machine has.
#[derive(Clone, Copy, Debug)]
pub enum CpuPath {
    /// Any machine.
    Portable(Portable),
    /// Four children at a time.
    #[cfg(target_arch = "x86_64")]
    Avx2(super::cpu_x86::Avx2),
    /// Eight children at a time.
    #[cfg(target_arch = "x86_64")]
    Avx512(super::cpu_x86::Avx512<false>),
    /// Eight at a time, with an instruction that counts their bits.
    #[cfg(target_arch = "x86_64")]
    Avx512Popcnt(super::cpu_x86::Avx512<true>),
}

impl CpuPath {
    /// Every path that this machine can run, the fastest first.
    pub fn available() -> Vec<CpuPath> {
        let mut paths = Vec::new();
        #[cfg(target_arch = "x86_64")]
        {
            use super::cpu_x86::{Avx2, Avx512};
            paths.extend(Avx512::detect().map(CpuPath::Avx512Popcnt));
            paths.extend(Avx512::detect().map(CpuPath::Avx512));
            paths.extend(Avx2::detect().map(CpuPath::Avx2));
        }
        paths.push(CpuPath::Portable(Portable));
        paths
    }

    /// The fastest path that this machine can run.
    pub fn fastest() -> CpuPath {
        CpuPath::available()[0]
    }

    /// The path's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            CpuPath::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            CpuPath::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            CpuPath::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            CpuPath::Avx512Popcnt(_) => "avx512-popcnt",
        }
    }
}

/// Evaluates `$body` with `$cpu` bound to the [`Cpu`] of a [`CpuPath`].
macro_rules! with_cpu {
    ($path:expr, $cpu:ident => $body:expr) => {
        match $path {
            $crate::solver::CpuPath::Portable($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::solver::CpuPath::Avx2($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::solver::CpuPath::Avx512($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::solver::CpuPath::Avx512Popcnt($cpu) => $body,
        }
    };
}
pub(super) use with_cpu;
