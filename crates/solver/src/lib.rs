//! The exact solver, which finds the result of a position under perfect play. docs/solver.md explains how it works.
//!
//! To read it, start at `search/negamax.rs`. Each module uses only those before it in this list: `terms`, `isa`, `layout`,
//! `rules`, `table`, `network`, `ordering`, `certificate`, `search`.

pub mod certificate;
pub mod isa;
pub mod layout;
pub mod network;
pub mod ordering;
pub mod rules;
pub mod search;
pub mod table;
pub mod technique;
pub mod terms;

pub use isa::InstructionSet;
pub use ordering::DOUBLING;
pub use rules::node::settled;
pub use search::{
    Advice, Adviser, ExactSolver, Known, Learning, NewAdviser, Oracle, Plan, Prospect, Recorder,
    Source, expected_nodes,
};
pub use terms::{Bounds, Budget, Contradiction, Goal, Meter, Progress, Score, Stop, Stopped};

/// Whether this is the small engine that a page starts with. It has no parts or packed books, and is also small.
pub const IS_COMPACT: bool = cfg!(feature = "compact");
/// Whether this is a build that must be small, for a page or an app. Such a build has no large network, adviser, plans or coach.
#[doc(hidden)]
pub const IS_SMALL: bool = IS_COMPACT || quatre_board::IS_STANDARD_ONLY;
