//! Min-Max over a points evaluation: plain, and with alpha-beta.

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
