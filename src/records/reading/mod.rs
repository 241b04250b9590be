//! Positions and games in the forms that people have. docs/notations.md describes them.
//!
//! `source` gives lines, `blocks` gathers those of one record, and `reader` deals with the file as a
//! whole. The others each read one form.

mod blocks;
mod board;
mod cells;
mod field;
mod json;
mod moves;
mod pgn;
mod reader;
mod settings;
mod sheet;
mod source;
#[cfg(test)]
mod tests;

pub use reader::{Item, Reader};
pub use settings::{Form, Notes, Reading};
pub(super) use sheet::NAMES;
