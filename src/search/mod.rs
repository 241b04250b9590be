//! What both searches share: scores, budgets and the stop signal.

mod budget;
mod score;

pub use budget::{Budget, Meter, Stop, Stopped};
pub use score::{Bounds, Score};
