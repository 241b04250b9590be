//! Many tasks, spread over threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::threads::{join, spawn};

/// The most tasks that are begun and not yet handed over.
const WINDOW: usize = 4096;
/// How often a wait for the next result is interrupted.
const TICK: Duration = Duration::from_millis(100);
/// How long quick results are left to gather, rather than waking a thread for each.
const GATHER: Duration = Duration::from_micros(300);
/// Taking a task is quicker than sleeping and waking, so the lock is tried this often first.
const SPINS: usize = 300;

/// Threads that work through a stream of tasks in constant memory. Batches, book builds and
/// matches all run on it. Where the system has no threads, the caller does the work.
///
/// ```
/// let mut squares = Vec::new();
/// let keep = |square: Option<u32>| Ok::<_, ()>(squares.extend(square));
/// quatre_platform::Pool::new(2).run(1..5, || (), |(), n| n * n, keep).unwrap();
/// assert_eq!(squares, [1, 4, 9, 16]);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Pool {
    threads: usize,
    is_ordered: bool,
}

impl Pool {
    /// A pool of this many threads, at least one, whose results come in the order of the tasks.
    pub fn new(threads: usize) -> Pool {
        Pool { threads: threads.max(1), is_ordered: true }
    }

    /// Hands each result over as soon as it is ready instead.
    pub fn unordered(self) -> Pool {
        Pool { is_ordered: false, ..self }
    }

    /// Does `work` on each task, with a `state` of the thread's own. `sink` is called on this
    /// thread with each result, and with `None` before and during any wait. After its first error
    /// no task is begun.
    pub fn run<T, S, R: Send, E>(
        self,
        tasks: impl Iterator<Item = T> + Send,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, T) -> R + Sync,
        mut sink: impl FnMut(Option<R>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (tasks, has_ended) = (Mutex::new(tasks.fuse().enumerate()), AtomicBool::new(false));
        let taken = AtomicUsize::new(0);
        let next = || {
            let soon = (0..SPINS)
                .find_map(|_| tasks.try_lock().inspect_err(|_| std::hint::spin_loop()).ok());
            let mut tasks =
                soon.unwrap_or_else(|| tasks.lock().unwrap_or_else(PoisonError::into_inner));
            (!has_ended.load(Relaxed))
                .then(|| tasks.next())?
                .inspect(|(index, _)| taken.store(*index, Relaxed))
        };
        thread::scope(|scope| {
            let ((begun, window), (done, results)) = (mpsc::sync_channel(WINDOW), mpsc::channel());
            let (next, state, work) = (&next, &state, &work);
            let worker = move |_| {
                let (begun, done) = (begun.clone(), done.clone());
                spawn(scope, move || {
                    let mut state = state();
                    while let Some((index, task)) = begun.send(()).ok().and_then(|()| next()) {
                        drop(done.send((index, work(&mut state, task))));
                    }
                })
            };
            let workers: Vec<_> = (0..self.threads).map_while(worker).collect();
            if workers.is_empty() {
                let mut state = state();
                return std::iter::from_fn(next).try_for_each(|(_, task)| {
                    sink(Some(work(&mut state, task))).and_then(|()| sink(None))
                });
            }
            // The result of a worker that has panicked never comes, and the window fills up.
            let is_stuck =
                |early| early + self.threads >= WINDOW && workers.iter().any(|w| w.is_finished());
            let result = self.gather(&results, window, &taken, is_stuck, &mut sink);
            has_ended.store(true, Relaxed);
            workers.into_iter().for_each(join);
            result
        })
    }

    fn gather<R, E>(
        self,
        results: &Receiver<(usize, R)>,
        window: Receiver<()>,
        last_taken: &AtomicUsize,
        is_stuck: impl Fn(usize) -> bool,
        sink: &mut impl FnMut(Option<R>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut early, mut due, mut window) = (BTreeMap::new(), 0, Some(window));
        let mut received = results.recv_timeout(TICK);
        loop {
            let is_streaming = match received {
                Ok(first) => {
                    for (index, result) in [first].into_iter().chain(results.try_iter()) {
                        early.insert(if self.is_ordered { index } else { due }, result);
                        while let Some(result) = early.remove(&due) {
                            due += 1;
                            window.iter().for_each(|window| _ = window.try_recv());
                            sink(Some(result))?;
                        }
                    }
                    true
                }
                Err(RecvTimeoutError::Timeout) => false,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            };
            sink(None)?;
            window.take_if(|_| !is_streaming && is_stuck(early.len()));
            // While more tasks are underway, one look can gather many results, and no worker has to wake this thread.
            if is_streaming && last_taken.load(Relaxed) >= due {
                thread::sleep(GATHER);
            }
            received = results.recv_timeout(TICK);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_behind_a_slow_task() {
        let work = |(): &mut (), task: usize| {
            thread::sleep(Duration::from_millis(if task == 1 { 300 } else { 0 }));
            task
        };
        let mut results = Vec::new();
        let keep = |result: Option<usize>| {
            results.extend(result);
            Ok::<_, ()>(())
        };
        Pool::new(3).run(0..3 * WINDOW, || (), work, keep).unwrap();
        assert!(results.into_iter().eq(0..3 * WINDOW));
    }

    #[test]
    fn an_error_or_a_panic_ends_endless_tasks() {
        let refuse = |result| if result == Some(7) { Err("enough") } else { Ok(()) };
        assert_eq!(Pool::new(2).run(0_u64.., || (), |(), task| task, refuse), Err("enough"));
        let fail = |(): &mut (), task: u64| assert_ne!(task, 7);
        let run = || Pool::new(2).run(0.., || (), fail, |_| Ok::<_, ()>(()));
        assert!(std::panic::catch_unwind(run).is_err());
    }
}
