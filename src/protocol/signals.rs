//! The flags by which `stop` and `ponderhit` reach a running command.

use quatre_solver::Stop;

#[derive(Clone, Debug, Default)]
pub struct Signals {
    /// Raised to end the command's work.
    pub stop: Stop,
    /// Raised by `stop` or `ponderhit`, to end the pondering of `go ponder`.
    pub release: Stop,
}

impl Signals {
    /// Stops the command, even if it is pondering.
    pub fn end(&self) {
        self.stop.raise();
        self.release.raise();
    }
}
