//! Ending work from another thread.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// A signal that ends a search from another thread. Its clones are the same signal.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Creates a signal that has not been raised.
    pub fn new() -> Stop {
        Stop::default()
    }

    /// Ends every search that holds this signal, now and later.
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    /// Tells whether the signal has been raised.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Wraps a flag, so that setting it raises the signal. A handler for Ctrl-C can set such a flag.
impl From<Arc<AtomicBool>> for Stop {
    fn from(flag: Arc<AtomicBool>) -> Stop {
        Stop(flag)
    }
}

/// A search was stopped, or ran out of time or nodes, before it had its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped before it finished")]
pub struct Stopped;
