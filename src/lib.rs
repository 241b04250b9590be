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
//! | to | see |
//! |---|---|
//! | hold a position or a game, on any [`Size`] of board | [`Position`], [`Game`], [`Notation`] |
//! | get exact scores, from many threads or in batches | [`Solver`], [`Budget`] |
//! | choose a move on a clock, or at a level | [`Engine`], [`Limits`], [`Level`] |
//! | study Min-Max | [`Evaluation`], [`Tree`] |
//! | judge a game, explain a position, make puzzles | [`study`] |
//! | read and build books | [`book`] |
//!
//! # Features
//!
//! | feature | default | what it adds |
//! |---|---|---|
//! | `embedded-book` | yes | the 7x6 book and the proofs of other boards, 13 MB |
//! | `cli` | yes | the `quatre` program, with all of those below |
//! | `all-cpus` | | the search for every instruction set, for a program that will run on other machines |
//! | `serde` | | serde for positions, games, scores and labels; reviews and trees as JSON |
//! | `records` | | the modules `records` and `standings`: files of positions, labels and games, and ratings |
//! | `npz` | | labels as NumPy's arrays and `.npz` files, in `records` |
//! | `api` | | the module `api`: requests and answers as JSON |
//! | `protocol` | | the module `protocol`: the line protocol |
//!
//! A library user wants `default-features = false, features = ["embedded-book"]`.

#[cfg(feature = "api")]
pub mod api;
#[cfg(feature = "protocol")]
pub mod protocol;
#[cfg(feature = "records")]
pub mod standings;
pub mod text;

pub use quatre_board::{
    Cell, Column, Game, IllegalMove, Notation, Outcome, ParseError, Player, Position, Size,
    SizeError,
};
pub use quatre_engine::minimax::{Evaluation, Points, Run, Term};
pub use quatre_engine::{
    BatchEvent, Chances, Engine, Label, Level, Limits, Line, Report, Request, Settings, Solver,
    Value,
};
pub use quatre_platform::Pool;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use quatre_platform::set_clock;
#[cfg(feature = "records")]
#[doc(inline)]
pub use quatre_records as records;
pub use quatre_solver::{Bounds, Budget, Contradiction, Goal, Progress, Score, Source, Stop};
pub use quatre_study::{Tree, TreeSizes};
pub use quatre_wording::{Language, Wording};
#[doc(inline)]
pub use {quatre_engine::book, quatre_study as study};
