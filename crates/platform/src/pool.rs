//! Many tasks, spread over threads.

/// Threads that work through a stream of tasks in constant memory. Batches, book builds and
/// matches all run on it. Each run has a pool of rayon's to itself, so none outlives a `fork`. Where the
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
    /// A pool of this many threads, at least one, whose results come in the order of the tasks.
    pub fn new(threads: usize) -> Pool {
        Pool { threads: threads.max(1), is_ordered: true }
    }

    /// Hands each result over as soon as it is ready instead.
    #[doc(hidden)]
    pub fn unordered(self) -> Pool {
        Pool { is_ordered: false, ..self }
    }

    /// Does `work` on each task, with a `state` of the thread's own. `sink` is called on this
    /// thread with each result, and with `None` before and during any wait. After its first error
    /// no task is begun.
    pub fn run<T: Send, S, R: Send, E>(
        self,
        tasks: impl Iterator<Item = T> + Send,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, T) -> R + Sync,
        mut sink: impl FnMut(Option<R>) -> Result<(), E>,
    ) -> Result<(), E> {
        #[cfg(any(unix, windows))]
        if let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build() {
            return threaded::run(&pool, self.is_ordered, tasks, (&state, &work), &mut sink);
        }
        let (mut state, _) = (state(), (self.threads, self.is_ordered));
        { tasks }.try_for_each(|task| sink(Some(work(&mut state, task))).and_then(|()| sink(None)))
    }
}

#[cfg(any(unix, windows))]
mod threaded {
    use std::collections::BTreeMap;
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
    use std::sync::mpsc::{self, RecvTimeoutError};
    use std::time::Duration;

    use rayon::iter::{ParallelBridge, ParallelIterator};

    /// The most tasks that are begun and not yet handed over.
    pub const WINDOW: usize = 4096;
    /// How often a wait for the next result is interrupted.
    const TICK: Duration = Duration::from_millis(100);
    /// How long quick results are left to gather, rather than waking a thread for each.
    const GATHER: Duration = Duration::from_micros(300);

    pub fn run<T: Send, S, R: Send, E>(
        pool: &rayon::ThreadPool,
        is_ordered: bool,
        mut tasks: impl Iterator<Item = T> + Send,
        (state, work): (&(impl Fn() -> S + Sync), &(impl Fn(&mut S, T) -> R + Sync)),
        sink: &mut impl FnMut(Option<R>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (taken, has_ended) = (&AtomicUsize::new(0), &AtomicBool::new(false));
        pool.in_place_scope(|scope| {
            let ((begun, window), (done, results)) = (mpsc::sync_channel(WINDOW), mpsc::channel());
            let next = move || {
                begun.send(()).ok().filter(|()| !has_ended.load(Relaxed))?;
                tasks.next().map(|task| (taken.fetch_add(1, Relaxed), task))
            };
            scope.spawn(move |_| {
                std::iter::from_fn(next).fuse().par_bridge().for_each_init(
                    state,
                    |state, (index, task)| {
                        drop(
                            done.send((
                                index,
                                catch_unwind(AssertUnwindSafe(|| work(state, task))),
                            )),
                        );
                    },
                );
            });
            let (mut early, mut due) = (BTreeMap::new(), 0);
            let mut gather = || loop {
                let first = match results.recv_timeout(TICK) {
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    received => received.ok(),
                };
                let is_streaming = first.is_some();
                for (index, result) in first.into_iter().chain(results.try_iter()) {
                    early.insert(
                        if is_ordered { index } else { due },
                        result.unwrap_or_else(|panic| resume_unwind(panic)),
                    );
                    while let Some(result) = early.remove(&due) {
                        (due, _) = (due + 1, window.try_recv());
                        sink(Some(result))?;
                    }
                }
                sink(None)?;
                if is_streaming && taken.load(Relaxed) > due {
                    std::thread::sleep(GATHER);
                }
            };
            gather().inspect_err(|_| has_ended.store(true, Relaxed))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::thread;
    use std::time::Duration;

    use super::threaded::WINDOW;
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
