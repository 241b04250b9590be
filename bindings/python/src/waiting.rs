//! Runs long work without holding Python's interpreter lock, and lets Ctrl-C stop it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use quatre::Stop;

/// How often Python's signal handlers get their turn.
pub const TICK: Duration = Duration::from_millis(50);

/// Runs `work` on another thread. If a Python signal handler raises an exception meanwhile, raises `stop` and returns that error.
pub fn interruptibly<R: Send>(
    py: Python<'_>,
    stop: &Stop,
    work: impl FnOnce() -> R + Send,
) -> PyResult<R> {
    py.detach(|| {
        thread::scope(|scope| {
            let (done, result) = mpsc::channel();
            thread::Builder::new().spawn_scoped(scope, move || drop(done.send(work())))?;
            loop {
                match result.recv_timeout(TICK) {
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals()).inspect_err(|_| stop.raise())?
                    }
                    result => return Ok(result.expect("the work has not panicked")),
                }
            }
        })
    })
}
