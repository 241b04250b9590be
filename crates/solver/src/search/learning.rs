use std::sync::Arc;

use super::adviser::Adviser;
use crate::ordering::History;

/// What a long solve learns about move ordering: history weights, and the playing search's advice. It cannot change a score.
pub struct Learning {
    pub(super) history: History,
    pub(super) adviser: Option<Arc<dyn Adviser>>,
}

impl Learning {
    pub fn new(adviser: Option<Arc<dyn Adviser>>) -> Learning {
        Learning { history: History::default(), adviser }
    }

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
