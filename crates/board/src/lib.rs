//! The rules of the game: sizes, bitboards, positions and their notations.
//!
//! Items that are hidden from these docs are for quatre's other crates, and may change in any release.

mod bitboard;
mod bits;
mod cell;
#[doc(hidden)]
pub mod fixed;
mod game;
mod geometry;
pub mod lines;
mod messages;
pub mod notation;
mod position;
mod setup;
mod size;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;

pub use bitboard::{Board, Stones};
pub use bits::{Bits, Word};
pub use cell::{Cell, each};
pub use game::Game;
pub use geometry::{Geometry, Runtime, Standard};
pub use notation::{Notation, ParseError};
pub use position::{IllegalMove, Outcome, Position};
use setup::{Setup, SetupError};
pub use size::{Column, Player, Size, SizeError};

/// Whether this build knows no board but 7x6.
#[doc(hidden)]
pub const IS_STANDARD_ONLY: bool = cfg!(feature = "standard-only");
