//! Positions spread over threads, with their labels in the order of the input.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use quatre_board::Position;
use quatre_platform::{Instant, Pool};
use quatre_solver::{Budget, Progress};

use super::label::{Label, Request};
use super::solver::Solver;

/// A position that takes more nodes than this is shown as progress, and gets any idle threads.
const QUICK_NODES: u64 = 1 << 17;
/// A long search looks for idle threads again each time that its nodes have grown by this factor.
const GROWTH: u64 = 4;

/// An event that [`Solver::label_each`] passes to its caller.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum BatchEvent<T> {
    /// The next item in the order of the input, with the label of its position if it has one.
    Done(T, Option<Label>),
    /// No further label is ready yet. This event comes before any wait, and ten times a second during it.
    #[non_exhaustive]
    Waiting {
        /// The nodes spent so far on the long searches that are running.
        nodes: u64,
        /// The progress of the long search that is earliest in the input.
        progress: Option<Progress>,
    },
}

/// The position and budget of each long search that is running, by its index in the input.
type Underway = Mutex<BTreeMap<usize, (Position, Arc<Budget>)>>;

impl Solver {
    /// Labels `positions` on the threads of `budget`. The budget's time and node limits apply to each position separately.
    ///
    /// ```
    /// use quatre::{Budget, Position, Request, Solver};
    ///
    /// let positions: [Position; 2] = ["4455".parse()?, "44455554221".parse()?];
    /// let labels = Solver::new().label_all(&positions, Request::default(), &Budget::new().with_threads(2));
    /// assert_eq!([labels[0].bounds.lower.value(), labels[1].bounds.lower.value()], [18, -15]);
    /// # Ok::<(), quatre::ParseError>(())
    /// ```
    pub fn label_all(
        &self,
        positions: &[Position],
        request: Request,
        budget: &Budget,
    ) -> Vec<Label> {
        let mut labels = Vec::with_capacity(positions.len());
        let items = positions.iter().map(|&position| ((), Some(position)));
        let Ok(()) = self.label_each(items, request, budget, |event| {
            if let BatchEvent::Done((), label) = event {
                labels.extend(label);
            }
            Ok::<_, Infallible>(())
        });
        labels
    }

    /// Labels a stream of positions in constant memory, and passes the labels to `sink` in order. Each item is any value of the
    /// caller's, with an optional position to label. After `sink` returns an error, no more items are begun.
    pub fn label_each<T: Send, E>(
        &self,
        items: impl Iterator<Item = (T, Option<Position>)> + Send,
        request: Request,
        budget: &Budget,
        mut sink: impl FnMut(BatchEvent<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (threads, busy, underway) =
            (budget.helpers() + 1, AtomicUsize::new(0), Underway::default());
        let underway = || underway.lock().unwrap_or_else(PoisonError::into_inner);
        let label = |index: usize, position: Position| {
            let began = Instant::now();
            let own = Arc::new(budget.renewed().with_threads(1).with_tracker());
            // A single thread has no others to share with, so it searches without a break and counts the nodes of a plain call.
            let mut nodes = if threads == 1 { u64::MAX } else { QUICK_NODES };
            loop {
                let share = if own.nodes() == 0 { 1 } else { threads / busy.load(Relaxed) };
                let is_shown = nodes != QUICK_NODES;
                if is_shown {
                    underway().insert(index, (position, Arc::clone(&own)));
                }
                let label =
                    self.label(&position, request, &own.part(nodes, None).with_threads(share));
                if label.is_complete || own.grant().is_err() {
                    is_shown.then(|| underway().remove(&index));
                    return Label { nodes: own.nodes(), time: began.elapsed(), ..label };
                }
                nodes = if share == threads { u64::MAX } else { nodes.saturating_mul(GROWTH) };
            }
        };
        let work = |(): &mut (), (index, (item, position)): (usize, (T, Option<Position>))| {
            busy.fetch_add(1, Relaxed);
            let label = position.map(|position| label(index, position));
            busy.fetch_sub(1, Relaxed);
            (item, label)
        };
        Pool::new(threads).run(
            items.enumerate(),
            || (),
            work,
            |done| {
                let Some((item, label)) = done else {
                    let long: Vec<_> = underway().values().cloned().collect();
                    let nodes = long.iter().map(|(_, budget)| budget.nodes()).sum();
                    let first = long.first().filter(|(_, budget)| budget.nodes() >= QUICK_NODES);
                    let progress = first.and_then(|(position, budget)| {
                        Some(budget.tracker()?.progress(position, self.glance(position)?))
                    });
                    return sink(BatchEvent::Waiting { nodes, progress });
                };
                budget.record(label.as_ref().map_or(0, |label| label.nodes));
                sink(BatchEvent::Done(item, label))
            },
        )
    }
}
