//! Games between engines that run as other processes.

mod asking;
mod contestant;
mod entrant;
mod family;
mod files;
mod fingerprint;
mod game;
mod process;
mod sites;
mod speech;
mod table;
mod transcript;

pub use asking::Choice;
pub use contestant::{Contestant, Fault, House};
pub use entrant::{Entrant, Handshake};
pub use fingerprint::Fingerprint;
pub use game::Bout;
pub use sites::Site;
pub use speech::{Dialect, Go, Reply, Swap};
pub use table::{Played, Table};
pub use transcript::Log;
