//! How a search is told to end, and how its work is counted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use quatre_platform::{Instant, Stop, Stopped};

use super::progress::Tracker;

/// What the solver may spend, and what it has spent. All calls that are given one share its limits.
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

/// Nodes, which also count in the budget that this one is a part of.
#[derive(Debug, Default)]
struct Count {
    nodes: AtomicU64,
    /// Whether the work was given up, whatever its limits.
    has_ended: AtomicBool,
    whole: Option<Arc<Count>>,
}

impl Count {
    /// Lists this count, and then each one that it is a part of.
    fn with_wholes(&self) -> impl Iterator<Item = &Count> {
        std::iter::successors(Some(self), |count| count.whole.as_deref())
    }
}

impl Budget {
    /// The most threads.
    pub const MAX_THREADS: usize = 256;
    /// The most nodes that a thread searches between two looks at the budget.
    const STRETCH: u64 = 512;

    /// No limit, and one thread.
    pub fn new() -> Budget {
        Budget::default()
    }

    /// Ends when `stop` is raised.
    pub fn with_stop(self, stop: &Stop) -> Budget {
        Budget { stop: stop.clone(), ..self }
    }

    /// Ends this long from now.
    pub fn with_time(self, time: Duration) -> Budget {
        Budget { time: Some(time), deadline: Instant::now().checked_add(time), ..self }
    }

    /// Ends after about this many nodes.
    pub fn with_nodes(self, nodes: u64) -> Budget {
        Budget { node_limit: Some(nodes), ..self }
    }

    /// Uses this many threads, from 1 to [`MAX_THREADS`](Self::MAX_THREADS).
    pub fn with_threads(self, threads: usize) -> Budget {
        Budget { helpers: threads.clamp(1, Self::MAX_THREADS) - 1, ..self }
    }

    /// How many threads may help the caller's.
    #[doc(hidden)]
    pub fn helpers(&self) -> usize {
        self.helpers
    }

    /// Keeps a tracker of where the search is.
    #[doc(hidden)]
    pub fn with_tracker(self) -> Budget {
        Budget { tracker: Some(Arc::default()), ..self }
    }

    /// The same for a search on the side, which is not to show in the tracker.
    #[doc(hidden)]
    pub fn aside(self) -> Budget {
        Budget { tracker: None, ..self.with_threads(1) }
    }

    /// That tracker, if one is kept.
    #[doc(hidden)]
    pub fn tracker(&self) -> Option<&Tracker> {
        self.tracker.as_deref()
    }

    /// The same limits, with nothing spent and the time starting now.
    #[doc(hidden)]
    pub fn renewed(&self) -> Budget {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        Budget { stop: self.stop.clone(), deadline, count: Arc::default(), tracker: None, ..*self }
    }

    /// A part of what is left. Its nodes count here too.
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

    /// Whether time or nodes can end it.
    #[doc(hidden)]
    pub fn is_limited(&self) -> bool {
        self.deadline.is_some() || self.left() < u64::MAX / 2
    }

    fn left(&self) -> u64 {
        self.node_limit.map_or(u64::MAX, |limit| limit.saturating_sub(self.nodes()))
    }

    /// The nodes searched so far. Another thread may ask during a search.
    pub fn nodes(&self) -> u64 {
        self.count.nodes.load(Relaxed)
    }

    /// Records searched nodes.
    #[doc(hidden)]
    pub fn record(&self, nodes: u64) {
        self.count.with_wholes().for_each(|count| _ = count.nodes.fetch_add(nodes, Relaxed));
    }

    /// Ends this budget and all that it is a part of, so that no loop waits for a search that cannot succeed.
    #[doc(hidden)]
    pub fn end(&self) -> Stopped {
        self.count.with_wholes().for_each(|count| count.has_ended.store(true, Relaxed));
        Stopped
    }

    /// How many nodes may be searched before asking again: at least one.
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

    /// What it draws on.
    pub fn budget(&self) -> &'a Budget {
        self.budget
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
