use quatre_board::Size;

use super::adviser::Adviser;
use crate::ordering::History;

/// A function that makes an adviser for a board of some size, to go with a table of so many megabytes. It returns `None` if the
/// system refuses the memory.
pub type NewAdviser = dyn Fn(Size, usize) -> Option<Box<dyn Adviser>> + Send + Sync;

/// What costly searches learn about move ordering: history weights, and the playing search's advice. It cannot change a score.
pub struct Learning {
    pub(super) history: History,
    pub(super) adviser: Option<Box<dyn Adviser>>,
}

impl Learning {
    /// Serialises the history weights and then the playing search's advice on move order, for a later run.
    pub fn to_bytes(&self) -> Vec<u8> {
        let views = self.adviser.as_ref().map(|adviser| adviser.to_bytes());
        [self.history.to_bytes(), views.unwrap_or_default()].concat()
    }

    /// Loads what [`to_bytes`](Self::to_bytes) returned in an earlier run. Call it before the first search.
    pub fn restore(&self, bytes: &[u8]) {
        let views = self.history.restore(bytes);
        self.adviser.iter().for_each(|adviser| adviser.restore(views));
    }
}
