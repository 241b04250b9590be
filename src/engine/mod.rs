//! The facade: options, the clock, levels, and which search answers.

mod clock;
mod contest;
mod facade;
mod level;
mod limits;
mod perfect;
mod report;
#[cfg(test)]
mod tests;
mod traps;

pub use facade::{DEFAULT_MEGABYTES, Engine, MAX_MEGABYTES, MAX_THREADS, Settings};
pub use level::Level;
pub use limits::Limits;
pub use report::Report;
