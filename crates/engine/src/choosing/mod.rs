//! The facade: options, the clock, levels, and which search answers.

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
