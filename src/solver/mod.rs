//! The exact solver. docs/solver.md explains how its parts fit together.

mod children;
mod cpu;
#[cfg(target_arch = "x86_64")]
mod cpu_x86;
mod forced;
mod lanes;
mod layer;
mod memory;
mod negamax;
mod node;
pub mod ordering;
mod proofs;
mod relevance;
mod root;
mod scores;
mod table;
mod tables;
mod team;
mod technique;
#[cfg(test)]
mod tests;

pub use cpu::CpuPath;
pub use root::{Goal, Solver, next_question};

use crate::board::Position;
use crate::search::Score;

/// Exact scores that are known without a search. This is all that the solver sees of a book.
pub trait Oracle: Send + Sync {
    /// No position with more stones than this is known.
    fn depth(&self) -> usize;
    /// The score of `position`, if it is known.
    fn score(&self, position: &Position) -> Option<Score>;
}
