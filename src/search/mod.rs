//! What both searches share: scores, budgets and the stop signal.

mod budget;
mod perft;
mod score;
mod value;
mod watch;

pub use budget::{Budget, Meter, Stop, Stopped};
pub use perft::perft;
pub use score::{Bounds, Score};
pub use value::{Line, Value};
pub use watch::watched;
