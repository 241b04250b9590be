//! Min-Max over a points evaluation: plain, with alpha-beta, and as a tree to look at.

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
mod tree;
mod worth;

pub use classic::Run;
pub use evaluation::{Evaluation, Term};
pub use points::Points;
pub use root::Deepener;
pub use tree::{Tree, TreeSizes};
pub use worth::Worth;
