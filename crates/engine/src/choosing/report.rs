//! What a search has found.

use std::time::Duration;

use quatre_board::{Column, Position};
use quatre_platform::Instant;
use quatre_solver::{Budget, Score, Source};

use crate::values::{Line, Value};

/// What a search has found so far, or in the end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Report {
    /// How many plies ahead it has looked.
    pub depth: usize,
    /// The positions that it has searched.
    pub nodes: u64,
    /// How long it has taken.
    pub time: Duration,
    /// The best line, and then any others that were asked for.
    pub lines: Vec<Line>,
    /// Whether the position is proven to be a draw.
    pub is_proven_draw: bool,
    /// What gave the position's result, if not a search.
    pub source: Option<Source>,
    /// Under the [swap rule](crate::Settings::swap), whether to take the first stone rather than play the best move.
    pub swaps: bool,
}

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Column {
        self.lines[0].moves[0]
    }

    /// What the position is worth or, where several lines were asked for, that move.
    pub fn value(&self) -> Value {
        self.lines[0].value
    }
}

/// Stamps a search's findings with its cost, and passes them on.
pub struct Reporter<'a> {
    pub start: Instant,
    pub position: Position,
    /// Whether a line of one move gets a reply where the game goes on. Some hosts take a level
    /// score with such a line for the end of the game.
    pub adds_reply: bool,
    pub source: Option<Source>,
    pub budget: &'a Budget,
    pub progress: &'a mut dyn FnMut(&Report),
}

impl Reporter<'_> {
    /// Reports `lines`.
    pub fn send(&mut self, depth: usize, mut lines: Vec<Line>, is_proven_draw: bool) -> Report {
        for line in lines.iter_mut().filter(|line| self.adds_reply && line.moves.len() == 1) {
            let replies =
                self.position.play(line.moves[0]).into_iter().flat_map(|child| child.children());
            // A win in one, or else a move that allows none.
            let reply =
                replies.min_by_key(|(_, next)| Score::at_sight(next).unwrap_or(Score::DRAW));
            line.moves.extend(reply.map(|(column, _)| column));
        }
        let (nodes, time) = (self.budget.nodes(), self.start.elapsed());
        let report =
            Report { depth, nodes, time, lines, is_proven_draw, source: self.source, swaps: false };
        (self.progress)(&report);
        report
    }
}
