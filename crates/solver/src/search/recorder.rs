//! The bounds that were costly to prove, kept as the search finds them.

use std::sync::{Mutex, PoisonError};

use quatre_board::Position;

use crate::terms::Bounds;

/// What all threads of a search report to.
#[derive(Debug)]
pub struct Recorder {
    /// A bound is kept if it took this many nodes.
    pub threshold: u64,
    found: Mutex<Vec<(Position, Bounds)>>,
}

impl Recorder {
    /// Nothing is kept yet.
    pub fn new(threshold: u64) -> Recorder {
        Recorder { threshold, found: Mutex::default() }
    }

    /// Keeps the bounds of a settled position.
    pub fn keep(&self, position: Position, bounds: Bounds) {
        self.found.lock().unwrap_or_else(PoisonError::into_inner).push((position, bounds));
    }

    /// Hands over all that has been kept.
    pub fn take(&self) -> Vec<(Position, Bounds)> {
        std::mem::take(&mut self.found.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
