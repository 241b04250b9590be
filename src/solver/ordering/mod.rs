//! Move ordering: a small network guesses which child will decide a node with the least work.
//!
//! It only orders the search, so no weight can make a score wrong.

mod features;
mod network;
#[cfg(feature = "tuning")]
pub mod samples;
#[cfg(feature = "tuning")]
pub mod training;

pub use features::Features;
pub use network::Network;
