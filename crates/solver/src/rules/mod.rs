//! What is known of a position without a search: forced moves, what still matters, static proofs.

pub mod carrying;
pub mod finding;
pub mod forced;
pub mod horizon;
pub mod node;
pub mod pairs;
pub mod parts;
pub mod proofs;
pub mod reason;
pub mod relevance;
pub mod static_bounds;
