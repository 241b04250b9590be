//! When a search ends.

use std::time::Duration;

use quatre_board::Column;

/// When a search ends: at the first limit that it meets. With none, it solves the position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    pub(super) depth: Option<usize>,
    /// The search is for a win within this many plies.
    pub(super) mate: Option<usize>,
    pub(super) nodes: Option<u64>,
    pub(super) time: Option<Duration>,
    pub(super) clock: Option<(Duration, Duration)>,
    pub(super) moves_to_go: Option<usize>,
    pub(super) moves: Option<Vec<Column>>,
}

impl Limits {
    /// Creates limits that never end a search, so that it solves the position.
    pub fn new() -> Limits {
        Limits::default()
    }

    /// Makes the search use Min-Max alone, this many plies ahead and at least one.
    pub fn depth(self, plies: usize) -> Limits {
        Limits { depth: Some(plies.max(1)), ..self }
    }

    /// Ends the search once it knows whether the mover can win within this many of their own moves.
    #[doc(hidden)]
    pub fn mate(self, moves: usize) -> Limits {
        Limits { mate: Some(moves.max(1).saturating_mul(2) - 1), ..self }
    }

    /// Ends the search after about this many nodes.
    pub fn nodes(self, nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..self }
    }

    /// Ends the search within this time.
    pub fn time(self, time: Duration) -> Limits {
        Limits { time: Some(time), ..self }
    }

    /// Lets the search take a share of the mover's `remaining` time, which gains `increment` after each move.
    pub fn clock(self, remaining: Duration, increment: Duration) -> Limits {
        Limits { clock: Some((remaining, increment)), ..self }
    }

    /// Tells the search that the time on the clock has to last for only this many moves.
    #[doc(hidden)]
    pub fn moves_to_go(self, moves: usize) -> Limits {
        Limits { moves_to_go: Some(moves), ..self }
    }

    /// Restricts the search to these moves. The reported value is then that of the best among them.
    #[doc(hidden)]
    pub fn only(self, moves: &[Column]) -> Limits {
        Limits { moves: Some(moves.to_vec()), ..self }
    }
}
