//! Min-Max over a points evaluation: plain, with alpha-beta, and as a tree to look at.

mod alphabeta;
pub mod classic;
mod evaluation;
mod memory;
pub mod plain;
mod ranking;
mod root;
#[cfg(test)]
mod tests;
pub mod threats;
pub mod tree;

pub use evaluation::Evaluation;
pub use ranking::Rank;
pub use root::Deepener;
