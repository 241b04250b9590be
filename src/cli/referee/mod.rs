//! Matches between two engines that run as other processes.

mod contestant;
mod game;
mod process;
mod standings;
mod tournament;

pub use contestant::{Entrant, Handshake};
pub use standings::{Sprt, Standings};
pub use tournament::{Match, Played};
