//! Min-Max to a fixed depth, over an evaluation in points.
//!
//! Read `plain.rs` first, the textbook form. `alphabeta.rs` finds the same values faster, and `root.rs` deepens it ply by ply.

mod alphabeta;
mod classic;
mod evaluation;
mod memory;
pub mod plain;
mod points;
mod root;
#[cfg(test)]
mod tests;
pub mod threats;
mod worth;

pub use classic::Run;
pub use evaluation::{Evaluation, Term};
pub use points::Points;
pub use root::Deepener;
pub use worth::Worth;
