//! The engine's settings, which can change between any two searches.

use std::time::Duration;

use super::level::Level;
use crate::minimax::{Evaluation, Points};

/// How an [`Engine`](crate::Engine) searches.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The number of threads that the solver and the playing search use.
    pub threads: usize,
    /// The time that is lost on each move outside the search.
    pub overhead: Duration,
    /// The number of best moves that a search reports a line for, at least one.
    pub lines: usize,
    /// Whether a proven line is followed to the end of the game if there is time, which takes some milliseconds more.
    pub whole_lines: bool,
    /// The playing strength. It is ignored when the limits set a depth.
    pub level: Level,
    /// A playing strength on the scale of [`Level::ELO`], which may lie between two levels. If set, it replaces `level`.
    pub elo: Option<u32>,
    /// Whether to choose at random among equal moves, and below level 10 among nearly equal ones too.
    pub variety: bool,
    /// Whether the swap rule applies, by which the second player may take over the first stone instead of replying to it.
    pub swap: bool,
    /// Whether a position with no winning move is played so as to leave the opponent the most ways to go wrong.
    pub traps: bool,
    /// The evaluation that every search uses. With `None`, each search uses its own default.
    pub evaluation: Option<Evaluation>,
    /// The weights of the classic evaluation, wherever that is used.
    pub points: Points,
}

impl Settings {
    /// Returns the evaluation that the settings choose, or else `usual`, with the configured weights.
    #[doc(hidden)]
    pub fn evaluation_or(&self, usual: Evaluation) -> Evaluation {
        self.evaluation.unwrap_or(usual).with_points(self.points)
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            threads: 1,
            overhead: Duration::from_millis(5),
            lines: 1,
            whole_lines: false,
            level: Level::PERFECT,
            elo: None,
            variety: false,
            swap: false,
            traps: false,
            evaluation: None,
            points: Points::default(),
        }
    }
}
