//! What is known of a position without a search: forced moves, what still matters, static proofs.

pub mod forced;
pub mod node;
pub mod parts;
pub mod proofs;
pub mod relevance;
pub mod static_bounds;
