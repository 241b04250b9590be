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
//! # Adding a command
//!
//! The files are in `src/protocol`. After step 1, the compiler points to steps 2 to 4.
//!
//! 1. Add a variant to `Command` in `command.rs`.
//! 2. Parse its word and its arguments in the function `command` in `parse.rs`.
//! 3. Give it a kind in `Session::hear` in `session.rs`: `Finite` if it searches, so that `isready` is answered meanwhile, and
//!    otherwise `Brief`. A command that must act without waiting its turn, as `stop` does, acts right there.
//! 4. Do its work in `Executor::answer` in `executor.rs`. A search must use the `budget` there, so that `stop` can end it.
//! 5. Describe it in `HELP` in `texts.rs` and in protocol.md, and add an exchange to a file in `tests/transcripts`.
//!
//! If a host waits for the command's answer even after an error, as it does for `go`, also give it an `Intent` in `parse.rs`.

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
