//! The line protocol, from the engine's side and from the host's. protocol.md is its reference.

mod command;
mod executor;
mod input;
mod options;
mod parse;
mod queue;
mod response;
mod session;
mod state;

pub use command::{Command, Dialect, Go, Query};
pub use input::{Lines, MAX_LINE, TextError};
pub use parse::parse;
pub use response::{Reply, Response};
pub use session::serve;

pub mod explain;
