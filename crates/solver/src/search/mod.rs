//! The search: one node, one question, and the questions that make a score.

mod adviser;
mod advising;
pub mod children;
mod choice;
mod cutting;
pub mod guess;
mod moves;
mod negamax;
mod oracle;
mod patience;
mod prover;
mod questions;
mod queue;
mod recorder;
mod reports;
pub mod searcher;
pub mod slots;
mod tasks;
mod team;

pub use adviser::{Advice, Adviser, Known};
pub use oracle::Oracle;
pub use prover::{Prover, expected_nodes};
pub use questions::Plan;
pub use recorder::Recorder;
pub use reports::Prospect;
