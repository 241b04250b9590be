//! All that quatre asks of a system: a clock, memory, threads, random draws, stored files and text from outside.
//!
//! WebAssembly has no system clock, files or threads. There, work runs on the caller's thread.

mod clock;
mod draws;
mod files;
mod memory;
mod pool;
mod shard;
mod stop;
pub mod text;
mod threads;

pub use clock::Instant;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use clock::set_clock;
pub use draws::Draws;
pub use files::{Kind, StoredFile, begins_with, beside, protect_inputs};
pub use memory::Zeroed;
pub use pool::Pool;
pub use shard::Shard;
pub use stop::{Stop, Stopped};
pub use threads::{together, watched};
