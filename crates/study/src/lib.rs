//! Explanations, plans, reviews, grades, coaching, puzzles and data sets, all built on the solver.
//!
//! ```
//! use quatre::study::{Verdict, review};
//! use quatre::{Budget, Solver};
//!
//! // Red wins with 4, and loses with 1.
//! let review = review(&Solver::new(), &"1".parse()?, 0, u64::MAX, &Budget::new());
//! assert_eq!(review.moves[0].verdict, Verdict::Blunder);
//! # Ok::<(), quatre::ParseError>(())
//! ```

#[cfg(feature = "records")]
mod audit;
mod backwards;
mod balance;
#[cfg(feature = "records")]
mod coaching;
mod dataset;
mod explanation;
mod games;
#[cfg(feature = "records")]
mod grading;
#[cfg(feature = "records")]
mod mistakes;
mod openings;
mod plan;
mod puzzles;
#[cfg(feature = "rating")]
#[doc(hidden)]
pub mod rating;
mod review;
mod split;
mod tree;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod wire;

#[cfg(feature = "records")]
pub use audit::audit;
pub use balance::Balance;
#[cfg(feature = "records")]
#[doc(hidden)]
pub use coaching::logbook_in;
#[cfg(feature = "records")]
pub use coaching::{Coach, Drill, Logbook, Practised, defence, practise};
pub use dataset::{DataSet, Recipe, Sample};
#[cfg(feature = "records")]
#[doc(hidden)]
pub use explanation::threats;
pub use explanation::{Explanation, Motif, Oversight, explain};
#[cfg(feature = "records")]
pub use grading::{Answer, Comparison, Grade, Grades, Sums, Tally};
#[cfg(feature = "records")]
pub use mistakes::Mistake;
pub use openings::Openings;
#[cfg(feature = "records")]
pub use plan::Repertoire;
pub use plan::{Guide, Plan, PlanError, Planner, Strategy};
pub use puzzles::{Puzzle, Puzzles};
#[cfg(feature = "records")]
pub use quatre_referee::records::{PHASES, phase};
pub use review::{Judgement, Review, Verdict, review, review_with_swap};
pub use split::{is_for_testing, split};
pub use tree::{Tree, TreeSizes};
