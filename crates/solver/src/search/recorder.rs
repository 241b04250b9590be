use std::sync::{Mutex, PoisonError};

use quatre_board::Position;

use crate::rules::node::settled;
use crate::terms::Bounds;

/// A collection of the bounds that were costly to prove, to which all threads of a search add as they find them.
#[derive(Debug)]
pub struct Recorder {
    /// The number of nodes that the proof of a bound must take for the bound to be recorded.
    pub threshold: u64,
    found: Mutex<Vec<(Position, Bounds)>>,
}

impl Recorder {
    pub fn new(threshold: u64) -> Recorder {
        Recorder { threshold, found: Mutex::default() }
    }

    pub fn keep(&self, position: Position, bounds: Bounds) {
        self.found.lock().unwrap_or_else(PoisonError::into_inner).push((position, bounds));
    }

    /// Records `bounds` on `position` under the position that its forced moves lead to, which is where a proof stores them.
    pub fn keep_settled(&self, position: &Position, bounds: Bounds) {
        if let Some((settled, flip)) = settled(position) {
            self.keep(settled, bounds.flipped(flip));
        }
    }

    /// Returns all bounds that were recorded since the last call, and forgets them.
    pub fn take(&self) -> Vec<(Position, Bounds)> {
        std::mem::take(&mut self.found.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
