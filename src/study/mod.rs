//! What the solver can say about whole games.

mod audit;
mod openings;
mod review;

pub use audit::{Audit, Tally, audit};
pub use openings::{Wanted, openings};
pub use review::{Judgement, Review, Verdict, review};
