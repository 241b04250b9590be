//! Exact scores for users of the library, on any board and with books.
//!
//! Read `solver.rs` first. `label.rs` gathers several facts about one position, and `batch.rs` labels many on several threads.

mod batch;
mod label;
mod solver;
#[cfg(test)]
mod tests;

pub use batch::BatchEvent;
pub use label::{Label, Request};
pub use solver::Solver;
