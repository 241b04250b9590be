//! The types in which every search reports its moves. Read `value.rs` first, which has `Value` and `Line`.

mod chances;
mod perft;
mod value;

pub use chances::Chances;
pub use perft::perft;
pub use value::{Line, Value};
