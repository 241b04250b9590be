//! Choosing an instruction set at run time, among those that `build.rs` has had compiled.

use super::cpu::Cpu;
#[cfg(target_arch = "x86_64")]
use super::x86::{Avx2, Avx512};

/// Work that is compiled once for each instruction set.
pub trait Task {
    type Output;

    fn run<C: Cpu>(self, cpu: C) -> Self::Output;
}

/// An instruction set that this machine has, such as AVX2.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(&'static str, Found);

#[derive(Clone, Copy, Debug)]
enum Found {
    #[cfg(target_arch = "x86_64")]
    Avx512Popcnt(Avx512<true>),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512<false>),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon(super::neon::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(super::simd128::Simd128),
    // WebAssembly has no choice at run time, and a page should not load what it cannot use.
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    Portable(super::portable::Portable),
}

impl InstructionSet {
    /// Lists the sets that this machine has, from the fastest, and whether this build has each.
    fn detected() -> impl Iterator<Item = (InstructionSet, bool)> {
        let sets = [
            #[cfg(target_arch = "x86_64")]
            (
                "avx512-popcnt",
                Avx512::detect().map(Found::Avx512Popcnt),
                cfg!(built_for = "avx512-popcnt"),
            ),
            #[cfg(target_arch = "x86_64")]
            ("avx512", Avx512::detect().map(Found::Avx512), cfg!(built_for = "avx512")),
            #[cfg(target_arch = "x86_64")]
            ("avx2", Avx2::detect().map(Found::Avx2), cfg!(built_for = "avx2")),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            ("neon", Some(Found::Neon(super::neon::Neon)), true),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", Some(Found::Simd128(super::simd128::Simd128)), true),
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            ("portable", Some(Found::Portable(super::portable::Portable)), true),
        ];
        sets.into_iter()
            .filter_map(|(name, found, is_built)| Some((InstructionSet(name, found?), is_built)))
    }

    /// Lists the sets that both this machine and this build have, from the fastest.
    pub fn available() -> impl Iterator<Item = InstructionSet> {
        Self::detected().filter_map(|(set, is_built)| is_built.then_some(set))
    }

    pub fn fastest() -> InstructionSet {
        Self::available().next().expect("every build has a set that runs anywhere")
    }

    /// Explains why the search is slow, if this program was built for a processor that has more than this one.
    pub fn why_slow() -> Option<String> {
        let built = [
            ("AVX-512", cfg!(any(built_for = "avx512-popcnt", built_for = "avx512"))),
            ("AVX2", cfg!(built_for = "avx2")),
        ];
        let (name, _) = built.into_iter().find(|&(_, is_built)| is_built)?;
        Self::fastest().is_fallback().then(|| {
            format!(
                "quatre is slow here, because it was built for {name} instructions that this processor lacks. \
                 Build it on this machine, or with --features all-cpus."
            )
        })
    }

    /// Returns the name of the set, as `quatre bench --cpu` takes it.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// Tells whether this is the [fallback](Cpu::IS_FALLBACK): the slow portable code in a build made for a vector set.
    pub fn is_fallback(self) -> bool {
        self.0 == "portable" && !cfg!(built_for = "portable")
    }

    pub fn run<T: Task>(self, task: T) -> T::Output {
        match self.1 {
            #[cfg(target_arch = "x86_64")]
            Found::Avx512Popcnt(cpu) if cfg!(built_for = "avx512-popcnt") => task.run(cpu),
            #[cfg(target_arch = "x86_64")]
            Found::Avx512(cpu) if cfg!(built_for = "avx512") => task.run(cpu),
            #[cfg(target_arch = "x86_64")]
            Found::Avx2(cpu) if cfg!(built_for = "avx2") => task.run(cpu),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Found::Neon(cpu) => task.run(cpu),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Found::Simd128(cpu) => task.run(cpu),
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            Found::Portable(cpu) => task.run(cpu),
            #[allow(unreachable_patterns)]
            _ => unreachable!("{} is not available", self.0),
        }
    }
}
