//! The configuration of an engine that takes part in a match.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use quatre_board::Notation;

use super::messages::{Dialect, Go, Swap};
use super::sites::Site;

/// The handshake with which the referee greets an engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Handshake {
    /// Tries `uci`, then `ugi`, and then no handshake.
    #[default]
    Auto,
    Only(Dialect),
    /// Sends no handshake, and no `ucinewgame` either.
    None,
}

/// An engine's command and settings.
#[derive(Clone, Debug, Default)]
pub struct Entrant {
    /// The engine's name in standings and records.
    pub name: String,
    pub program: String,
    pub arguments: Vec<String>,
    /// The contest site whose interface the bot uses, or `None` for the line protocol.
    pub site: Option<Site>,
    pub handshake: Handshake,
    /// The handshake that [`Handshake::Auto`] found to work, which later starts reuse.
    pub found_handshake: OnceLock<Handshake>,
    pub notation: Notation,
    /// The names and values to send with `setoption`.
    pub options: Vec<(String, String)>,
    /// Whether options are set even if the engine does not declare them.
    pub forces_options: bool,
    /// The engine's limits on depth, nodes and time for each move.
    pub limits: Go,
    /// The engine's time for the whole game, and its increment per move.
    pub time_control: Option<(Duration, Duration)>,
    /// A Kaggle bot's reserve of time for one game, which is used up by moves that exceed their limit.
    pub overage: Duration,
    /// Whether the time control is the default one, because the user gave no limit.
    pub has_default_clock: bool,
    /// Whether the bot keeps state between moves, so that it can only be shown its own games, from the empty board on.
    pub follows_games: bool,
    /// The modules and data files that a Kaggle bot was seen to load.
    pub loaded_files: Vec<PathBuf>,
}

impl Entrant {
    /// The time control of an engine that is given no limit.
    pub const DEFAULT_TIME_CONTROL: (Duration, Duration) =
        (Duration::from_secs(1), Duration::from_millis(10));

    /// Returns the swap rule with which a game starts on this engine's site. Only CodinGame offers a swap.
    pub(crate) fn swap_rule(&self) -> Swap {
        if self.site == Some(Site::CodinGame) { Swap::Open } else { Swap::Off }
    }
}
