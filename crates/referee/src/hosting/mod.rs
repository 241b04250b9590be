//! Games between engines that run as other processes.

mod asking;
mod engine_pool;
mod entrant;
mod files;
mod fingerprint;
mod game;
mod messages;
mod process;
mod process_group;
mod running_engine;
mod sites;
mod transcript;

pub use asking::Choice;
pub use engine_pool::{EnginePool, Played};
pub use entrant::{Entrant, Handshake};
pub use fingerprint::Fingerprint;
pub use game::LiveGame;
pub use messages::{Dialect, Go, Reply, Swap};
pub use running_engine::{Conditions, Fault, RunningEngine};
pub use sites::Site;
pub use transcript::Log;
