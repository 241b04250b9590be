//! Threads that help with one piece of work. If the system refuses a thread, the work goes on without it.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

/// Starts `work` on a new thread, unless the system refuses one. Boxing it saves compiling the thread code for each caller.
pub fn spawn<'scope, R: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> R + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, R>> {
    let work: Box<dyn FnOnce() -> R + Send + 'scope> = Box::new(work);
    thread::Builder::new().spawn_scoped(scope, work).ok()
}

/// Waits for a thread's result. If the thread panicked, the panic continues in the caller.
fn join<R>(thread: ScopedJoinHandle<'_, R>) -> R {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Runs `work` on this thread and on up to `helpers` others, and returns all their results.
pub fn together<R: Send>(helpers: usize, work: impl Fn() -> R + Sync) -> Vec<R> {
    thread::scope(|scope| {
        let helpers: Vec<_> = (0..helpers).map_while(|_| spawn(scope, &work)).collect();
        [work()].into_iter().chain(helpers.into_iter().map(join)).collect()
    })
}

/// Runs `work` on another thread, and calls `tick` on this one after every second that it takes.
pub fn watched<R: Send>(work: impl FnOnce() -> R + Send, mut tick: impl FnMut()) -> R {
    let (running, finished) = mpsc::channel::<()>();
    let task = Mutex::new(Some((work, running)));
    let run = || {
        let (work, _running) = task.lock().ok().and_then(|mut task| task.take()).expect("run once");
        work()
    };
    thread::scope(|scope| {
        let Some(worker) = spawn(scope, run) else { return run() };
        while finished.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
            tick();
        }
        join(worker)
    })
}
