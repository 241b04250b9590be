//! Games between engines that run as other processes.

mod contestant;
mod entrant;
mod family;
mod game;
mod process;
mod speech;
mod table;
mod transcript;

pub use contestant::{Contestant, Fault, House};
pub use entrant::{Entrant, Handshake};
pub use speech::{Dialect, Go, Reply};
pub use table::{Played, Table};
pub use transcript::Log;
