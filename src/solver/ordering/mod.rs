//! Move ordering: a small network guesses which child will decide a node with the least work.
//!
//! It only orders the search, so no weight can make a score wrong.

pub mod features;
pub mod network;

pub use features::Features;
pub use network::Network;
