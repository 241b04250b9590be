use std::sync::{Mutex, MutexGuard, PoisonError};

use quatre_board::{Column, Position};

use super::bounds::Bounds;
use super::score::Score;

/// A report of how far a long search has come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The bounds on the score that are proven so far.
    pub bounds: Bounds,
    /// The moves that lead to the position that is being searched now.
    pub line: Vec<Column>,
    /// A rough guess, from 0 to 1, at how much of the current yes-or-no question about the score is done. It drops when a move
    /// that looked good fails, and further questions may follow.
    pub share: f64,
}

/// One move on the way from the root to the position that is being searched, with its share of the work, for progress reports.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The number of stones on the board before the move.
    pub plies: usize,
    pub column: Column,
    /// The estimated share, from 0 to 1, of the position's work that went into the moves tried before this one.
    pub done: f64,
    /// The estimated share, from 0 to 1, of the position's work that this move takes.
    pub own: f64,
}

/// A record of where a running search is: its root, and the costly moves from there. Another thread can read it as progress.
#[derive(Debug, Default)]
pub struct Tracker(Mutex<(Option<Position>, Vec<Step>)>);

impl Tracker {
    /// Notes that a new search begins at `root`, and forgets the moves of the last one.
    pub fn begin(&self, root: &Position) {
        *self.lock() = (Some(*root), Vec::new());
    }

    /// Notes that the search enters a move, which replaces any noted move at the same depth or deeper.
    pub fn step(&self, step: Step) {
        let steps = &mut self.lock().1;
        steps.retain(|earlier| earlier.plies < step.plies);
        steps.push(step);
    }

    /// Reports the progress of the search from `position`, which is the root of the search or the position one move before it.
    pub fn progress(&self, position: &Position, bounds: Bounds) -> Progress {
        let (root, steps) = self.lock().clone();
        let (mut progress, mut weight) = (Progress { bounds, line: Vec::new(), share: 0.0 }, 1.0);
        let first = position.children().find(|&(_, child)| Some(child) == root);
        progress.line.extend(first.map(|(column, _)| column));
        let (mut at, mut steps) =
            (first.map_or(*position, |(_, child)| child), steps.into_iter().peekable());
        while let Some(&next) = steps.peek() {
            // The search notes no step for a forced move, so those are filled in here.
            let mut safe = at.children().filter(|(_, child)| Score::at_sight(child).is_none());
            let column =
                match (steps.next_if(|step| step.plies == at.plies()), safe.next(), safe.next()) {
                    (Some(_), ..) => {
                        (progress.share, weight) =
                            (progress.share + weight * next.done, weight * next.own);
                        next.column
                    }
                    (None, Some((only, _)), None) => only,
                    _ => break,
                };
            let Ok(child) = at.play(column) else { break };
            progress.line.push(column);
            at = child;
        }
        progress
    }

    fn lock(&self) -> MutexGuard<'_, (Option<Position>, Vec<Step>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
