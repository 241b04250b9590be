//! The line protocol, by which another program drives the engine as it would a UCI chess engine. protocol.md is the reference.
//!
//! ```
//! use quatre::{Engine, Size, protocol};
//!
//! let mut output = Vec::new();
//! protocol::serve(Engine::new(), Size::STANDARD, &b"position moves 4453\neval"[..], &mut output)?;
//! assert_eq!(output, b"eval 10\n");
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! docs/architecture.md has the steps for adding a command.

mod bot;
mod codingame;
mod command;
mod context;
mod dialogue;
mod executor;
mod go;
mod options;
mod parse;
mod response;
mod serve;
mod session;
mod signals;
mod texts;

pub use bot::Bot;
pub use codingame::serve_codingame;
pub use dialogue::Dialogue;
pub use serve::serve;
