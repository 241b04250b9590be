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
    /// The number of plies that the search has looked ahead.
    pub depth: usize,
    /// The number of positions that have been searched.
    pub nodes: u64,
    /// The time that the search has taken.
    pub time: Duration,
    /// The best line, and then any others that were asked for.
    pub lines: Vec<Line>,
    /// Whether the position is proven to be a draw.
    pub is_proven_draw: bool,
    /// The source of the position's result, such as a book, if no search was needed.
    pub source: Option<Source>,
    /// Under the [swap rule](crate::Settings::swap), whether to take the first stone rather than play the best move.
    pub swaps: bool,
}

impl Report {
    /// Returns the move to play.
    pub fn best_move(&self) -> Column {
        self.lines[0].moves[0]
    }

    /// Returns the value of the position or, if several lines were asked for, of the best move.
    pub fn value(&self) -> Value {
        self.lines[0].value
    }
}

/// Turns a search's lines into a [`Report`] with its nodes and time, and passes that to the progress callback.
pub struct Reporter<'a> {
    pub start: Instant,
    pub position: Position,
    /// Whether to add a reply to a line of one move, if the game goes on. Some hosts take a score of 0 with a line of one move
    /// for the end of the game.
    pub adds_reply: bool,
    pub source: Option<Source>,
    pub budget: &'a Budget,
    pub progress: &'a mut dyn FnMut(&Report),
}

impl Reporter<'_> {
    pub fn send(&mut self, depth: usize, mut lines: Vec<Line>, is_proven_draw: bool) -> Report {
        for line in lines.iter_mut().filter(|line| self.adds_reply && line.moves.len() == 1) {
            let replies =
                self.position.play(line.moves[0]).into_iter().flat_map(|child| child.children());
            // The reply is a win in one, or else a move that allows none.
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
