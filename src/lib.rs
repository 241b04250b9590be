//! quatre is a Connect-4 engine. It can tell who wins a position with perfect play, choose a move within a time limit, and
//! explain or review a game. Start with [`Position`] and [`Engine`]:
//!
//! ```
//! use quatre::{Engine, Limits, Outcome, Player, Position, Value};
//!
//! // A position is written as the columns that were played, counted from 1 at the left. Red moves first.
//! let position: Position = "4455".parse()?;
//! let mut engine = Engine::new();
//!
//! // Solve it. A positive score means that the player to move wins, and a higher score is a quicker win.
//! // Here red wins in 3 plies. A ply is one move by one player.
//! let score = engine.solve(&position).expect("the game is not over");
//! assert_eq!(score.value(), 18);
//! assert_eq!(score.outcome(&position), Outcome::Win(Player::Red));
//! assert_eq!(score.plies_to_end(&position), 3);
//!
//! // Or choose a move with a Min-Max search that looks 4 plies ahead.
//! let report = engine.search(&position, &Limits::new().depth(4)).expect("there is a move");
//! assert_eq!(report.best_move().to_string(), "3");
//! assert_eq!(report.value(), Value::Win(3));
//! # Ok::<(), quatre::ParseError>(())
//! ```
//!
//! | If you want to | see |
//! |---|---|
//! | hold a position or a game, on any [`Size`] of board | [`Position`], [`Game`], [`Notation`] |
//! | solve many positions, use several threads, or limit the work | [`Solver`], [`Budget`] |
//! | choose a move within a time limit, or play at a weaker level | [`Options`], [`Engine`], [`Limits`], [`Level`] |
//! | see how Min-Max scores a position, and draw its search tree | [`Evaluation`], [`Tree`] |
//! | review a game, explain a position, plan a win, or make puzzles | [`study`] |
//! | read or build an opening book, which is a file of solved positions | [`book`] |
//!
//! # Features
//!
//! The default features include the command-line program. To use only the library, and compile much less, depend on quatre with
//! `default-features = false, features = ["embedded-book"]`.
//!
//! | feature | default | what it adds |
//! |---|---|---|
//! | `embedded-book` | yes | the opening book of the standard 7x6 board and stored proofs for other boards, 13 MB in all |
//! | `cli` | yes | the `quatre` program, which turns on every other feature here except `all-cpus` |
//! | `all-cpus` | | a solver for each CPU instruction set, so that your program is fast on other machines too |
//! | `serde` | | serde support for positions, games, scores and labels (solved positions); reviews and trees as JSON |
//! | `records` | | the modules `records` and `standings`, which read and write files of games and compute Elo ratings |
//! | `npz` | | labels as NumPy arrays and `.npz` files, in the module `records` |
//! | `api` | | the module `api`, which answers requests in JSON, as the HTTP server does |
//! | `protocol` | | the module `protocol`, a text protocol like chess's UCI |

#[cfg(feature = "api")]
pub mod api;
mod options;
#[cfg(feature = "protocol")]
pub mod protocol;
#[cfg(feature = "records")]
pub mod standings;
pub mod text;

pub use options::Options;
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
pub use quatre_platform::text::Message;
#[cfg(feature = "records")]
#[doc(inline)]
pub use quatre_records as records;
pub use quatre_solver::{Bounds, Budget, Contradiction, Goal, Progress, Score, Source, Stop};
pub use quatre_study::{Tree, TreeSizes};
pub use quatre_wording::{Language, Wording};
#[doc(inline)]
pub use {quatre_engine::book, quatre_study as study};
