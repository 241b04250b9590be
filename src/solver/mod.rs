//! The exact solver. docs/solver.md explains how its parts fit together.
//!
//! Each part uses only those before it: `isa`, `table`, `rules`, `ordering`, `search`.

pub mod isa;
pub mod ordering;
pub mod rules;
pub mod search;
pub mod table;
mod technique;
#[cfg(test)]
mod tests;

pub use isa::CpuPath;
pub use ordering::DOUBLING;
pub use search::{
    Advice, Adviser, Known, Oracle, Plan, Prospect, Prover, Recorder, expected_nodes,
};
