//! The search, from one node up to the questions that make a score.
//!
//! `negamax` has one node from top to bottom, and `children` does a node's work on all of its moves at once. `costly` adds the
//! book, advice, parts and threads for the few nodes that need them. `exact_solver` is the entry point, and asks the questions.
//! `turns` brings in the advice once a question proves costly.

mod adviser;
mod advising;
mod backing_out;
mod certifying;
pub mod children;
mod costly;
mod exact_solver;
mod frames;
pub mod guess;
mod halt;
mod insight;
mod learning;
mod moves;
mod negamax;
mod oracle;
mod ordering;
mod questions;
mod queue;
mod recorder;
mod reports;
pub mod searcher;
pub mod slots;
mod splitting;
mod tasks;
mod team;
mod turns;

pub use adviser::{Advice, Adviser, Known};
pub use exact_solver::{ExactSolver, expected_nodes};
pub use learning::{Learning, NewAdviser};
pub use oracle::{Oracle, Source};
pub use questions::Plan;
pub use recorder::Recorder;
pub use reports::Prospect;
