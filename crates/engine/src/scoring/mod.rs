//! The solver as its users see it: any board, a book, and batches.

mod batch;
mod label;
mod solver;
#[cfg(test)]
mod tests;

pub use batch::BatchEvent;
pub use label::{Label, Request};
pub use solver::Solver;
