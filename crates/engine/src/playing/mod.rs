//! The playing search, for positions whose proof is out of reach. docs/strength.md explains it.
//!
//! A network estimates, and a best-first search spends its time where the estimates say that the game will go. Proofs are kept
//! apart from estimates, so no weight can make a claim wrong.
//!
//! Read `explorer.rs` first, which runs the search from the root, and then `playout.rs` and `node.rs`.

mod adviser;
pub mod explorer;
mod graph;
mod memory;
pub mod network;
pub mod node;
mod playout;
#[cfg(test)]
mod tests;

pub use adviser::{advised_by, advised_solver};
pub use explorer::Explorer;
pub use graph::Graph;
pub use network::Network;
