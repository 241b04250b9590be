//! Choosing an instruction set at run time.

use super::cpu::Cpu;

/// Work that is compiled for every instruction set.
pub trait Task {
    type Output;

    /// Does the work with `cpu`.
    fn run<C: Cpu>(self, cpu: C) -> Self::Output;
}

/// One of the instruction sets that this machine has.
#[derive(Clone, Copy, Debug)]
pub struct CpuPath(&'static str, Found);

#[derive(Clone, Copy, Debug)]
enum Found {
    #[cfg(target_arch = "x86_64")]
    Avx512Popcnt(super::x86::Avx512<true>),
    #[cfg(target_arch = "x86_64")]
    Avx512(super::x86::Avx512<false>),
    #[cfg(target_arch = "x86_64")]
    Avx2(super::x86::Avx2),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon(super::neon::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(super::simd128::Simd128),
    // WebAssembly has no choice at run time, and a page should not load what it cannot use.
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    Portable(super::portable::Portable),
}

impl CpuPath {
    /// Every path that this machine can run, the fastest first.
    pub fn available() -> Vec<CpuPath> {
        let found = [
            #[cfg(target_arch = "x86_64")]
            ("avx512-popcnt", super::x86::Avx512::detect().map(Found::Avx512Popcnt)),
            #[cfg(target_arch = "x86_64")]
            ("avx512", super::x86::Avx512::detect().map(Found::Avx512)),
            #[cfg(target_arch = "x86_64")]
            ("avx2", super::x86::Avx2::detect().map(Found::Avx2)),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            ("neon", Some(Found::Neon(super::neon::Neon))),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", Some(Found::Simd128(super::simd128::Simd128))),
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            ("portable", Some(Found::Portable(super::portable::Portable))),
        ];
        found.into_iter().filter_map(|(name, found)| Some(CpuPath(name, found?))).collect()
    }

    /// The fastest path that this machine can run.
    pub fn fastest() -> CpuPath {
        CpuPath::available()[0]
    }

    /// The path's name on the command line.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// Does `task` on this path.
    pub fn run<T: Task>(self, task: T) -> T::Output {
        match self.1 {
            #[cfg(target_arch = "x86_64")]
            Found::Avx512Popcnt(cpu) if cfg!(feature = "avx512-popcnt") => task.run(cpu),
            #[cfg(target_arch = "x86_64")]
            Found::Avx512(cpu) if cfg!(feature = "avx512") => task.run(cpu),
            #[cfg(target_arch = "x86_64")]
            Found::Avx2(cpu) if cfg!(feature = "avx2") => task.run(cpu),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Found::Neon(cpu) => task.run(cpu),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Found::Simd128(cpu) => task.run(cpu),
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            Found::Portable(cpu) if cfg!(feature = "portable") => task.run(cpu),
            #[allow(unreachable_patterns)]
            _ => unreachable!("this build has no {}", self.0),
        }
    }
}
