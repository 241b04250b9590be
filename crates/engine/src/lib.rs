//! How quatre scores a position and chooses a move.
//!
//! Each module uses only those before it in this list: `values`, `playing`, `minimax`, `book`, `scoring`, `choosing`.

pub mod book;
mod choosing;
pub mod minimax;
pub mod playing;
mod scoring;
mod values;

pub use choosing::{Chooser, Engine, Level, Limits, Report, Settings};
pub use scoring::{BatchEvent, Label, Request, Solver};
pub use values::{Chances, Line, Value, perft};
