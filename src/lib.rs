//! A Connect-4 engine: textbook Min-Max, and a fast exact solver with an opening book.
//!
//! ```
//! use quatre::{Engine, Limits, Outcome, Player, Position, Value};
//!
//! // Columns count from 1 at the left, and red moves first.
//! let position: Position = "4455".parse()?;
//! let mut engine = Engine::new();
//!
//! // The exact score, from the mover's side.
//! let score = engine.solve(&position).expect("the game is not over");
//! assert_eq!(score.value(), 18);
//! assert_eq!(score.outcome(&position), Outcome::Win(Player::Red));
//! assert_eq!(score.plies_to_end(&position), 3);
//!
//! // A limited search: four plies of Min-Max.
//! let report = engine.search(&position, &Limits::new().depth(4)).expect("there is a move");
//! assert_eq!(report.best_move().to_string(), "3");
//! assert_eq!(report.value(), Value::Win(3));
//! # Ok::<(), quatre::ParseError>(())
//! ```
//!
//! [`Position::parse`] and [`Size`] give other boards. [`Limits`] also takes nodes, a time or a
//! clock, and [`Engine::search_with`] can be stopped from another thread.

mod board;
mod book;
mod engine;
mod minimax;
mod protocol;
mod records;
mod referee;
mod search;
mod solver;
mod study;

pub use board::notation::ParseError;
pub use board::{Column, IllegalMove, Outcome, Player, Position, Size, SizeError};
pub use engine::{Engine, Limits, Report};
pub use search::{Line, Score, Stop, Value};

/// What the `quatre` program, its tools and its fuzz targets share with the library. None of this
/// is public API: it may change in any release.
#[doc(hidden)]
pub mod internal {
    macro_rules! share {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    share!(board, book, engine, minimax, protocol, records, referee, search, solver, study);
}
