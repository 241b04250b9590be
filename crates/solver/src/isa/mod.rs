//! Instruction sets. The search is written once against [`Cpu`], and compiled for each.
//!
//! Each set has a folder with all its code. Its types are private to this module, and [`InstructionSet::run`] is the only way to
//! reach them. So no code can name, let alone run, an instruction that this machine lacks.

mod cpu;
mod instruction_set;
mod lanes;

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(any(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
mod two;
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
mod wide;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use cpu::{Cpu, Row, Vectored, prefetch};
pub use instruction_set::{InstructionSet, Task};
pub use lanes::{Lanes, Numbers};
