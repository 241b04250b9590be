//! Numbered tasks, spread over threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::error::BookError;

/// Told how many tasks are done and how many there are, from any thread.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// Does each of `tasks` once, in about their order. Each thread has a state of its own. The first
/// error ends all.
pub fn spread<T: Sync, S>(
    tasks: &[T],
    threads: usize,
    progress: Progress<'_>,
    state: impl Fn() -> Result<S, BookError> + Sync,
    work: impl Fn(&mut S, &T) -> Result<(), BookError> + Sync,
) -> Result<(), BookError> {
    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let worker = || {
        let mut state = state()?;
        while let Some(task) = tasks.get(next.fetch_add(1, Relaxed)) {
            work(&mut state, task).inspect_err(|_| next.store(tasks.len(), Relaxed))?;
            progress(done.fetch_add(1, Relaxed) + 1, tasks.len());
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(worker)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("a worker panicked"))
    })
}
