//! The exact solver. docs/solver.md explains how its parts fit together.
//!
//! Each part uses only those before it: `terms`, `isa`, `rules`, `table`, `network`, `ordering`,
//! `certificate`, `search`.

pub mod certificate;
pub mod isa;
pub mod network;
pub mod ordering;
pub mod rules;
pub mod search;
pub mod table;
mod technique;
mod terms;
#[cfg(test)]
mod tests;

pub use isa::CpuPath;
pub use ordering::DOUBLING;
pub use search::{
    Advice, Adviser, Known, Oracle, Plan, Prospect, Prover, Recorder, Source, expected_nodes,
};
pub use terms::{Bounds, Budget, Contradiction, Goal, Meter, Progress, Score, Stop, Stopped};
