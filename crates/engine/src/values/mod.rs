//! What the searches that choose moves have in common: values, lines and chances.

mod chances;
mod perft;
mod value;

pub use chances::Chances;
pub use perft::perft;
pub use value::{Line, Value};
