//! The rules of the game: sizes, bitboards, positions and their notations.

mod bitboard;
mod bits;
mod cell;
mod game;
mod geometry;
pub(crate) mod lines;
pub mod notation;
mod position;
mod setup;
mod size;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

pub(crate) use bitboard::Board;
pub(crate) use bits::{Bits, Word};
pub use cell::Cell;
pub(crate) use cell::each;
pub use game::Game;
pub(crate) use geometry::{Geometry, Runtime, Standard, with_geometry};
pub use notation::Notation;
pub use position::{IllegalMove, Outcome, Position};
use setup::{Setup, SetupError};
pub use size::{Column, Player, Size, SizeError};
