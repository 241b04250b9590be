//! The search: one node, one question, and the questions that make a score.

mod adviser;
mod advising;
mod backing_out;
pub mod children;
mod choice;
mod frames;
pub mod guess;
mod guiding;
mod moves;
mod negamax;
mod oracle;
mod prover;
mod questions;
mod queue;
mod recorder;
mod reports;
pub mod searcher;
pub mod slots;
mod splitting;
mod tasks;
mod team;

pub use adviser::{Advice, Adviser, Known};
pub use oracle::{Oracle, Source};
pub use prover::{Prover, expected_nodes};
pub use questions::Plan;
pub use recorder::Recorder;
pub use reports::Prospect;
