//! Reads positions and games in the forms in which people have them. docs/notations.md describes the forms.
//!
//! A record goes through three steps: `find` cuts it out of the file, `pick` takes the field that holds
//! its position, and `read` makes a game of that. Each step uses only the later ones. `reader` judges the file as a whole.

mod cells;
mod find;
mod pgn;
mod pick;
mod read;
mod reader;
mod settings;
#[cfg(test)]
mod tests;

pub(super) use pick::NAMES;
pub use read::colour;
pub use reader::{Item, Reader};
pub use settings::{Form, Notes, Reading};
