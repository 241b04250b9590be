//! An engine as the referee is told of it.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use quatre_board::Notation;

use super::messages::{Dialect, Go};
use super::sites::Site;

/// How a conversation begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Handshake {
    /// With the first of `uci` and `ugi` that the engine acknowledges, or else with none.
    #[default]
    Auto,
    /// With this one.
    Only(Dialect),
    /// With none, and no command for a new game.
    None,
}

/// An engine's command and settings.
#[derive(Clone, Debug, Default)]
pub struct Entrant {
    /// Its name in standings and records.
    pub name: String,
    pub program: String,
    pub arguments: Vec<String>,
    /// Where it is from, if it does not speak the line protocol.
    pub site: Option<Site>,
    pub handshake: Handshake,
    /// The one that it was found to know, where that was left open.
    pub found_handshake: OnceLock<Handshake>,
    /// How it spells moves.
    pub notation: Notation,
    /// The names and values of its options.
    pub options: Vec<(String, String)>,
    /// Whether those are set even if it does not declare them.
    pub forces_options: bool,
    /// Its depth, nodes and time for each move.
    pub limits: Go,
    /// Its time for the game, and its increment.
    pub clock: Option<(Duration, Duration)>,
    /// What a bot from Kaggle may overrun the times of its moves by in one game.
    pub overage: Duration,
    /// Whether nobody asked for its clock.
    pub has_default_clock: bool,
    /// Whether it may only be shown the positions of its own games, from the empty board on.
    pub follows_games: bool,
    /// The modules and data that a bot from Kaggle was seen to load.
    pub loaded_files: Vec<PathBuf>,
}

impl Entrant {
    /// The clock of an engine that is given no limit.
    pub const DEFAULT_CLOCK: (Duration, Duration) =
        (Duration::from_secs(1), Duration::from_millis(10));
}
