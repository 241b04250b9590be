//! The parts of the searches that weights are made for. They may change in any release.

pub use crate::minimax::threats::{TERMS, terms};
pub use crate::minimax::{Deepener, Evaluation};
pub use crate::playing::explorer::Move;
pub use crate::playing::network::Sight;
pub use crate::playing::node::Finding;
pub use crate::playing::{Explorer, Graph, Network, long_solver};
