use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use quatre_board::{Column, Position};
use quatre_platform::Instant;

use super::bounds::Bounds;
use super::forecast::{Step, Trail};
use super::score::Score;

/// The range of the time left reaches this many times below the guess, and as far above it.
const SPREAD: f64 = 2.1;

/// A report of how far a long search has come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The bounds on the score that are proven so far.
    pub bounds: Bounds,
    /// The moves that lead to the position that is being searched now.
    pub line: Vec<Column>,
    /// The least and the most time that the search is likely still to take. It is a rough guess.
    pub time_left: Option<(Duration, Duration)>,
}

/// A record of where a running search is: its root, and the costly moves from there. Another thread can read it as progress.
#[derive(Debug, Default)]
pub struct Tracker(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    root: Option<Position>,
    trail: Trail,
    /// The time at which the first search began.
    began: Option<Instant>,
}

impl Tracker {
    /// Notes that a search begins, for whether the score of `root` reaches `beta`.
    pub fn begin(&self, root: &Position, beta: Score) {
        let state = &mut *self.lock();
        state.root = Some(*root);
        state.began.get_or_insert_with(Instant::now);
        state.trail.begin((root.key() as u64) << 8 ^ beta.value() as u64);
    }

    /// Notes that the search enters a move.
    pub fn step(&self, step: Step) {
        self.lock().trail.step(step);
    }

    /// Reports the progress of the search from `position`, which is the root of the search or the position one move before it.
    pub fn progress(&self, position: &Position, bounds: Bounds) -> Progress {
        let state = self.lock();
        let (root, steps) = (state.root, Vec::from_iter(state.trail.steps()));
        let time_left = state.trail.left().zip(state.began).map(|(left, began)| {
            let guess = began.elapsed().mul_f64(left);
            (guess.div_f64(SPREAD), guess.mul_f64(SPREAD))
        });
        let mut progress = Progress { bounds, line: Vec::new(), time_left };
        drop(state);
        let first = position.children().find(|&(_, child)| Some(child) == root);
        progress.line.extend(first.map(|(column, _)| column));
        let (mut at, mut steps) =
            (first.map_or(*position, |(_, child)| child), steps.into_iter().peekable());
        while let Some(&next) = steps.peek() {
            // The search notes no step for a forced move, so those are filled in here.
            let mut safe = at.children().filter(|(_, child)| Score::at_sight(child).is_none());
            let column =
                match (steps.next_if(|step| step.plies == at.plies()), safe.next(), safe.next()) {
                    (Some(_), ..) => next.column,
                    (None, Some((only, _)), None) => only,
                    _ => break,
                };
            let Ok(child) = at.play(column) else { break };
            progress.line.push(column);
            at = child;
        }
        progress
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
