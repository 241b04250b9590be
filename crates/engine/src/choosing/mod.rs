//! Choosing a move within limits of time, depth or playing strength.
//!
//! Read `facade.rs` first, which has `Engine`. `chooser.rs` then picks the search: `lookahead.rs` for a fixed depth, or
//! `turns.rs`, in which the exact solver and an estimating search take turns.

mod chooser;
mod clock;
mod estimator;
mod facade;
mod level;
mod limits;
mod lines;
mod lookahead;
mod report;
mod root_proofs;
mod settings;
mod swap;
#[cfg(test)]
mod tests;
mod traps;
mod turns;

pub use chooser::Chooser;
pub use facade::Engine;
pub use level::Level;
pub use limits::Limits;
pub use report::Report;
pub use settings::Settings;
