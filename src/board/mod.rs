//! The rules of the game: sizes, bitboards, positions and their notations.

mod bitboard;
mod bits;
mod geometry;
pub(crate) mod lines;
mod position;
mod size;

pub(crate) use bitboard::Board;
pub(crate) use bits::{Bits, Word};
pub(crate) use geometry::{Geometry, Runtime, Standard, with_geometry};
pub use position::{IllegalMove, Outcome, Position};
pub use size::{Column, Player, Size, SizeError};
