//! What both searches share: scores, budgets and the stop signal.

mod bounds;
mod budget;
mod chances;
mod perft;
mod score;
mod trail;
mod value;

pub use bounds::{Bounds, Goal};
pub use budget::{Budget, Meter, Stop, Stopped};
pub use chances::Chances;
pub use perft::perft;
pub use score::Score;
pub use trail::{Progress, Step, Trail};
pub use value::{Line, Value};
