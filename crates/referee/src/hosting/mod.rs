//! Games between engines that run as other processes.

mod asking;
mod contestant;
mod entrant;
mod files;
mod fingerprint;
mod game;
mod messages;
mod process;
mod process_group;
mod sites;
mod table;
mod transcript;

pub use asking::Choice;
pub use contestant::{Conditions, Contestant, Fault};
pub use entrant::{Entrant, Handshake};
pub use fingerprint::Fingerprint;
pub use game::Bout;
pub use messages::{Dialect, Go, Reply, Swap};
pub use sites::Site;
pub use table::{Played, Table};
pub use transcript::Log;
