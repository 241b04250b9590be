//! What the solver can say about whole games.
//!
//! ```
//! use quatre::study::{Verdict, review};
//! use quatre::{Budget, Solver};
//!
//! // Red wins with 4, and loses with 1.
//! let review = review(&Solver::new(), &"1".parse()?, u64::MAX, &Budget::new());
//! assert_eq!(review.moves[0].verdict, Verdict::Blunder);
//! # Ok::<(), quatre::ParseError>(())
//! ```

mod audit;
mod openings;
mod review;

pub use audit::{Audit, Tally, audit};
pub use openings::Openings;
pub use review::{Judgement, Review, Verdict, review};
