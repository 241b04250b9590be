//! Where a long search is.

use std::sync::{Mutex, MutexGuard, PoisonError};

use quatre_board::{Column, Position};

use super::bounds::Bounds;
use super::score::Score;

/// How far a long search has come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What is proven of the score.
    pub bounds: Bounds,
    /// The moves that lead to where the search is.
    pub line: Vec<Column>,
    /// A rough guess at the share of the present question that is done, from 0 to 1. It falls back
    /// when a move that looked good fails, and further questions may follow.
    pub share: f64,
}

/// One move of the line that is being searched.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The stones on the board before it.
    pub plies: usize,
    pub column: Column,
    /// The share of its node's work that came before it.
    pub done: f64,
    /// Its own share.
    pub own: f64,
}

/// The root of the present question, and the steps from it that were worth noting.
#[derive(Debug, Default)]
pub struct Tracker(Mutex<(Option<Position>, Vec<Step>)>);

impl Tracker {
    /// Starts a question.
    pub fn begin(&self, root: &Position) {
        *self.lock() = (Some(*root), Vec::new());
    }

    /// Takes a step, in place of any from as many stones or more.
    pub fn step(&self, step: Step) {
        let steps = &mut self.lock().1;
        steps.retain(|earlier| earlier.plies < step.plies);
        steps.push(step);
    }

    /// The progress with `position`, which is the root or the position before it.
    pub fn progress(&self, position: &Position, bounds: Bounds) -> Progress {
        let (root, steps) = self.lock().clone();
        let (mut progress, mut weight) = (Progress { bounds, line: Vec::new(), share: 0.0 }, 1.0);
        let first = position.children().find(|&(_, child)| Some(child) == root);
        progress.line.extend(first.map(|(column, _)| column));
        let (mut at, mut steps) =
            (first.map_or(*position, |(_, child)| child), steps.into_iter().peekable());
        while let Some(&next) = steps.peek() {
            // The search plays forced moves without a step.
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
