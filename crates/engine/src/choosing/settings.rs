//! The choices that cost nothing to change.

use std::time::Duration;

use super::level::Level;
use crate::minimax::{Evaluation, Points};

/// How an [`Engine`](crate::Engine) searches.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The threads of the solver and of the playing search.
    pub threads: usize,
    /// The time that is lost on each move outside the search.
    pub overhead: Duration,
    /// How many lines a search finds, at least one.
    pub lines: usize,
    /// The strength of a search without a depth.
    pub level: Level,
    /// A strength between the levels, on the scale of [`Level::ELO`]. If set, it stands in for the level.
    pub elo: Option<u32>,
    /// Whether ties are broken at random, and below level 10 near ties too.
    pub variety: bool,
    /// Whether the swap rule bears on this move: a first move may be taken over, and a second may be to take it.
    pub swap: bool,
    /// Whether to set traps where no move wins.
    pub traps: bool,
    /// The evaluation everywhere, or else the one that suits each search.
    pub evaluation: Option<Evaluation>,
    /// The weights of the classic evaluation, wherever that is used.
    pub points: Points,
}

impl Settings {
    /// The evaluation of a search for which `usual` is the one that suits.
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
