//! What reaches a command while it runs.

use quatre_solver::Stop;

/// The signals of one command.
#[derive(Clone, Debug, Default)]
pub struct Signals {
    /// Ends its work.
    pub stop: Stop,
    /// Ends the wait of `go infinite` and `go ponder`. It is raised with `stop`, or by `ponderhit`.
    pub release: Stop,
}

impl Signals {
    /// Raises both.
    pub fn end(&self) {
        self.stop.raise();
        self.release.raise();
    }
}
