//! Many tasks, spread over threads.

use std::collections::VecDeque;
use std::iter::repeat_n;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::threads::spawn;

/// The most tasks that are begun but whose results the caller has not yet received, which bounds the memory of a run.
const WINDOW: usize = 4096;
/// A wait for the next result is interrupted this often, so that the caller can show progress.
const TICK: Duration = Duration::from_millis(100);
/// Quick results are left to gather, rather than waking a thread for each. The wait begins this short, and grows with each
/// result in a long run, up to the second time.
const GATHER: [Duration; 2] = [Duration::from_micros(300), Duration::from_millis(2)];

/// A task's place in the input, with its result or its panic.
type Numbered<R> = (usize, thread::Result<R>);

/// Threads that work through a stream of tasks in constant memory. Batches, book builds and
/// matches all run on it. Each run starts its own threads, so none outlives a `fork`. Where the
/// system has no threads, the caller does the work.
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
    /// Creates a pool of this many threads, at least one, whose results come in the order of the tasks.
    pub fn new(threads: usize) -> Pool {
        Pool { threads: threads.max(1), is_ordered: true }
    }

    /// Makes the pool hand over each result as soon as it is ready, rather than in the order of the tasks.
    #[doc(hidden)]
    pub fn unordered(self) -> Pool {
        Pool { is_ordered: false, ..self }
    }

    /// Runs `work` on each task. Each thread calls `state` once for a value of its own, which it passes to `work`. `sink` is
    /// called on the caller's thread with each result, and with `None` before and during any wait. After `sink` fails, no task is
    /// begun.
    pub fn run<T: Send, S, R: Send, E>(
        self,
        tasks: impl Iterator<Item = T> + Send,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, T) -> R + Sync,
        mut sink: impl FnMut(Option<R>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (taken, has_ended) = (AtomicUsize::new(0), AtomicBool::new(false));
        let ((begun, window), (done, results)) = (mpsc::sync_channel(WINDOW), mpsc::channel());
        let tasks = Mutex::new(tasks.fuse());
        let next = || {
            let mut tasks = tasks.lock().ok()?;
            begun.send(()).ok().filter(|()| !has_ended.load(Relaxed))?;
            tasks.next().map(|task| (taken.fetch_add(1, Relaxed), task))
        };
        let worker: &(dyn Fn(Sender<Numbered<R>>) + Sync) = &|done| {
            let mut own = None;
            while let Some((index, task)) = next() {
                let run = AssertUnwindSafe(|| work(own.get_or_insert_with(&state), task));
                drop(done.send((index, catch_unwind(run))));
            }
        };
        thread::scope(|scope| {
            let start = |done| spawn(scope, || worker(done));
            if repeat_n(done, self.threads).map_while(start).count() == 0 {
                let (mut own, mut tasks) =
                    (state(), tasks.lock().expect("no other thread has run"));
                return tasks.try_for_each(|task| {
                    sink(Some(work(&mut own, task))).and_then(|()| sink(None))
                });
            }
            self.gather((results, window), &taken, &mut sink)
                .inspect_err(|_| has_ended.store(true, Relaxed))
        })
    }

    /// Hands the `results` to `sink` until all workers have ended. Each result makes room in the `window` for another task.
    fn gather<R, E>(
        self,
        (results, window): (Receiver<Numbered<R>>, Receiver<()>),
        taken: &AtomicUsize,
        sink: &mut dyn FnMut(Option<R>) -> Result<(), E>,
    ) -> Result<(), E> {
        // The results that have come early, by their distance from the one that is due.
        let (mut early, mut due) = (VecDeque::new(), 0);
        loop {
            let first = match results.recv_timeout(TICK) {
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                received => received.ok(),
            };
            let is_streaming = first.is_some();
            for (index, result) in first.into_iter().chain(results.try_iter()) {
                let place = if self.is_ordered { index - due } else { 0 };
                early.resize_with(early.len().max(place + 1), || None);
                early[place] = Some(result.unwrap_or_else(|panic| resume_unwind(panic)));
                while let Some(Some(_)) = early.front() {
                    (due, _) = (due + 1, window.try_recv());
                    sink(early.pop_front().flatten())?;
                }
            }
            sink(None)?;
            if is_streaming && taken.load(Relaxed) > due {
                thread::sleep(GATHER[1].min(GATHER[0] + Duration::from_nanos(100 * due as u64)));
            }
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
