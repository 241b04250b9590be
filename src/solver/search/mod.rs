//! The search: one node, one question, and the questions that make a score.

pub mod children;
mod moves;
pub mod negamax;
mod oracle;
mod prover;
mod questions;
mod team;

pub use oracle::Oracle;
pub use prover::Prover;
pub use questions::next_question;
