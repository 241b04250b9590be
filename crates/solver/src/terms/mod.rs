//! The types that every search uses: scores and their bounds, budgets, and progress.

mod bounds;
mod budget;
mod contradiction;
mod forecast;
mod progress;
mod score;

pub use bounds::{Bounds, Goal, INFINITY};
pub use budget::{Budget, Meter};
pub use contradiction::Contradiction;
pub use forecast::Step;
pub use progress::{Progress, Tracker};
pub use quatre_platform::{Stop, Stopped};
pub use score::Score;
