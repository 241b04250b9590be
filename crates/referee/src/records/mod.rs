//! Finished games: their records, their files, and PGN.

mod about;
mod audit;
pub mod episode;
mod game_log;
mod game_record;
mod pgn;
mod pgn_log;

pub use about::About;
pub use audit::{Audit, PHASES, Tally, phase};
pub use game_log::GameLog;
pub use game_record::{Ending, GameRecord};
pub use pgn::pgn;
pub use pgn_log::PgnLog;
