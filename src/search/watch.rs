//! Signs of life from a long search.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Runs `work` on another thread, and calls `tick` on this one after every second that it takes.
pub fn watched<R: Send>(work: impl FnOnce() -> R + Send, mut tick: impl FnMut()) -> R {
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let _running = running;
            work()
        });
        while finished.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
            tick();
        }
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
