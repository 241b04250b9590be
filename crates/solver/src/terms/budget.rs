use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use quatre_platform::{Instant, Stop, Stopped};

use super::progress::Tracker;

/// Limits on the solver's time, nodes and threads, and a count of the nodes spent. All calls that are given one budget share it.
///
/// ```
/// use std::time::Duration;
/// use quatre_solver::{Budget, Stop};
///
/// let stop = Stop::new();
/// let budget = Budget::new().with_time(Duration::from_secs(1)).with_stop(&stop).with_threads(2);
/// assert_eq!(budget.nodes(), 0);
/// ```
#[derive(Debug, Default)]
#[must_use]
pub struct Budget {
    stop: Stop,
    time: Option<Duration>,
    deadline: Option<Instant>,
    node_limit: Option<u64>,
    helpers: usize,
    count: Arc<Count>,
    tracker: Option<Arc<Tracker>>,
}

/// The number of nodes that a budget has spent, with a link to the count of any larger budget that it is a part of.
#[derive(Debug, Default)]
struct Count {
    nodes: AtomicU64,
    /// Whether the budget was ended by [`Budget::end`], whatever is left of its limits.
    has_ended: AtomicBool,
    whole: Option<Arc<Count>>,
}

impl Count {
    /// Lists this count, and then the count of each larger budget that it is a part of.
    fn with_wholes(&self) -> impl Iterator<Item = &Count> {
        std::iter::successors(Some(self), |count| count.whole.as_deref())
    }
}

impl Budget {
    /// The largest number of threads that a budget can allow.
    pub const MAX_THREADS: usize = 256;
    /// The most nodes that a thread searches between two checks of the budget.
    const STRETCH: u64 = 512;

    /// Makes a budget with no limit and one thread.
    pub fn new() -> Budget {
        Budget::default()
    }

    /// Makes the budget end when `stop` is raised.
    pub fn with_stop(self, stop: &Stop) -> Budget {
        Budget { stop: stop.clone(), ..self }
    }

    /// Makes the budget end once `time` has passed, counted from this call.
    pub fn with_time(self, time: Duration) -> Budget {
        Budget { time: Some(time), deadline: Instant::now().checked_add(time), ..self }
    }

    /// Makes the budget end after about this many `nodes`.
    pub fn with_nodes(self, nodes: u64) -> Budget {
        Budget { node_limit: Some(nodes), ..self }
    }

    /// Sets the number of threads that may search, from 1 to [`MAX_THREADS`](Self::MAX_THREADS).
    pub fn with_threads(self, threads: usize) -> Budget {
        Budget { helpers: threads.clamp(1, Self::MAX_THREADS) - 1, ..self }
    }

    /// Returns the number of threads that may search besides the caller's.
    #[doc(hidden)]
    pub fn helpers(&self) -> usize {
        self.helpers
    }

    /// Adds a tracker, to which searches under this budget report their progress.
    #[doc(hidden)]
    pub fn with_tracker(self) -> Budget {
        Budget { tracker: Some(Arc::default()), ..self }
    }

    /// Adapts the budget for a side search, which uses one thread and does not report its progress.
    #[doc(hidden)]
    pub fn aside(self) -> Budget {
        Budget { tracker: None, ..self.with_threads(1) }
    }

    #[doc(hidden)]
    pub fn tracker(&self) -> Option<&Tracker> {
        self.tracker.as_deref()
    }

    /// Returns a new budget with the same limits and no progress tracker. Nothing is spent, and its time starts now.
    #[doc(hidden)]
    pub fn renewed(&self) -> Budget {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        Budget { stop: self.stop.clone(), deadline, count: Arc::default(), tracker: None, ..*self }
    }

    /// Returns a new budget with no limit, which ends only when this one's stop is raised.
    #[doc(hidden)]
    pub fn unlimited(&self) -> Budget {
        Budget::new().with_stop(&self.stop)
    }

    /// Returns a smaller budget that ends after `nodes`, at `deadline`, or when this one runs out. Its nodes count in both.
    #[doc(hidden)]
    pub fn part(&self, nodes: u64, deadline: Option<Instant>) -> Budget {
        Budget {
            stop: self.stop.clone(),
            deadline: self.deadline.into_iter().chain(deadline).min(),
            node_limit: Some(nodes.min(self.left())),
            count: Arc::new(Count {
                nodes: AtomicU64::new(0),
                has_ended: self.count.has_ended.load(Relaxed).into(),
                whole: Some(Arc::clone(&self.count)),
            }),
            tracker: self.tracker.clone(),
            ..*self
        }
    }

    #[doc(hidden)]
    pub fn is_limited(&self) -> bool {
        self.deadline.is_some() || self.left() < u64::MAX / 2
    }

    fn left(&self) -> u64 {
        self.node_limit.map_or(u64::MAX, |limit| limit.saturating_sub(self.nodes()))
    }

    /// Returns the number of nodes searched so far. Another thread may call this during a search.
    pub fn nodes(&self) -> u64 {
        self.count.nodes.load(Relaxed)
    }

    /// Counts `nodes` as spent, in this budget and in each larger one that it is a part of.
    #[doc(hidden)]
    pub fn record(&self, nodes: u64) {
        self.count.with_wholes().for_each(|count| _ = count.nodes.fetch_add(nodes, Relaxed));
    }

    /// Ends this budget and each larger one that it is a part of, so that no loop keeps retrying a search that cannot succeed.
    #[doc(hidden)]
    pub fn end(&self) -> Stopped {
        self.count.with_wholes().for_each(|count| count.has_ended.store(true, Relaxed));
        Stopped
    }

    /// Returns how many nodes may be searched before the next check, which is at least one, or an error if the budget has ended.
    #[doc(hidden)]
    pub fn grant(&self) -> Result<u64, Stopped> {
        let left = self.left();
        let late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if left == 0 || late || self.stop.is_raised() || self.count.has_ended.load(Relaxed) {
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
    pub fn new(budget: &'a Budget) -> Meter<'a> {
        Meter { budget, nodes: 0, recorded: 0, granted: 0, limit: u64::MAX, stop: None }
    }

    /// Makes the meter stop once this thread has searched `nodes`, even if the budget has more.
    pub fn with_limit(mut self, nodes: u64) -> Meter<'a> {
        self.limit = nodes;
        self
    }

    /// Makes the meter stop when `stop` is raised, as well as when the budget ends.
    pub fn with_stop(mut self, stop: &'a Stop) -> Meter<'a> {
        self.stop = Some(stop);
        self
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Tells whether the next [`tick`](Self::tick) will check the budget.
    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.nodes == self.granted
    }

    /// Counts one node, or returns an error if the search must stop.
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
