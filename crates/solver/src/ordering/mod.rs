//! Move ordering: two networks guess which child will decide a node with the least work.
//!
//! They only order the search, so no weight can make a score wrong. They compute in integers, so
//! every CPU searches the same nodes. docs/training.md says how they are made.

mod estimate;
pub mod features;
mod history;
pub mod large;
mod small;
mod tuning;

pub use estimate::{DOUBLING, Estimate};
pub use features::Features;
pub use history::{History, Patterns};
pub use tuning::{Ordering, Thresholds};
