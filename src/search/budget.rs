//! How a search is told to end, and how its work is counted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

/// A signal that ends a search from another thread. Its clones are the same signal.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A signal that has not been raised.
    pub fn new() -> Stop {
        Stop::default()
    }

    /// Ends every search that holds this signal, now and later.
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    /// The flag itself, for a signal handler to set.
    #[doc(hidden)]
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }

    /// Whether the signal has been raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// A search was stopped, or ran out of time or nodes, before it had its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped before it finished")]
pub struct Stopped;

/// What a search may spend, and what it has spent. All its threads share one.
#[derive(Debug, Default)]
pub struct Budget {
    stop: Stop,
    deadline: Option<Instant>,
    node_limit: Option<u64>,
    helpers: usize,
    nodes: AtomicU64,
}

impl Budget {
    /// The most nodes that a thread searches between two looks at the budget.
    const STRETCH: u64 = 512;

    /// A budget that only `stop` ends.
    pub fn until(stop: &Stop) -> Budget {
        Budget::new(stop, None, None)
    }

    /// A budget that also ends at a time, or after a number of nodes.
    pub fn new(stop: &Stop, deadline: Option<Instant>, node_limit: Option<u64>) -> Budget {
        Budget { stop: stop.clone(), deadline, node_limit, helpers: 0, nodes: AtomicU64::new(0) }
    }

    /// Lets the solver use this many threads, rather than one.
    pub fn with_threads(mut self, threads: usize) -> Budget {
        self.helpers = threads.saturating_sub(1);
        self
    }

    /// How many threads may help the caller's.
    pub fn helpers(&self) -> usize {
        self.helpers
    }

    /// A part of what is left, with a count of its own for the caller to [`record`](Self::record).
    pub fn part(&self, nodes: u64, deadline: Option<Instant>) -> Budget {
        let deadline = self.deadline.into_iter().chain(deadline).min();
        Budget::new(&self.stop, deadline, Some(nodes.min(self.left())))
            .with_threads(self.helpers + 1)
    }

    fn left(&self) -> u64 {
        self.node_limit.map_or(u64::MAX, |limit| limit.saturating_sub(self.nodes()))
    }

    /// The nodes recorded so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Records searched nodes.
    pub fn record(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// How many nodes may be searched before asking again: at least one.
    pub fn grant(&self) -> Result<u64, Stopped> {
        let left = self.left();
        let late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if left == 0 || late || self.stop.is_raised() {
            return Err(Stopped);
        }
        Ok(left.min(Self::STRETCH))
    }
}

/// One thread's count of nodes, which consults the [`Budget`] only now and then.
#[derive(Debug)]
pub struct Meter<'a> {
    budget: &'a Budget,
    nodes: u64,
    recorded: u64,
    granted: u64,
    limit: u64,
    stop: Option<&'a Stop>,
}

impl<'a> Meter<'a> {
    /// A count that starts at zero.
    pub fn new(budget: &'a Budget) -> Meter<'a> {
        Meter { budget, nodes: 0, recorded: 0, granted: 0, limit: u64::MAX, stop: None }
    }

    /// Also stops after `nodes` of this thread's own.
    pub fn with_limit(mut self, nodes: u64) -> Meter<'a> {
        self.limit = nodes;
        self
    }

    /// Also stops at a second signal.
    pub fn with_stop(mut self, stop: &'a Stop) -> Meter<'a> {
        self.stop = Some(stop);
        self
    }

    /// The nodes counted here.
    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether the next [`tick`](Self::tick) consults the budget.
    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.nodes == self.granted
    }

    /// Counts one node, if the budget allows it.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        if self.is_due() {
            self.renew()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn renew(&mut self) -> Result<(), Stopped> {
        self.budget.record(self.nodes - self.recorded);
        self.recorded = self.nodes;
        if self.nodes >= self.limit || self.stop.is_some_and(Stop::is_raised) {
            return Err(Stopped);
        }
        self.granted = self.limit.min(self.nodes + self.budget.grant()?);
        Ok(())
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.record(self.nodes - self.recorded);
    }
}
