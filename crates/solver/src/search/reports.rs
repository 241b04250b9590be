//! What a search tells of itself: the bounds that it proves, where it is, and what it would try.

use quatre_board::{Geometry, Position};

use super::children::Children;
use super::frames::Frame;
use super::halt::Halt;
use super::queue::Queue;
use super::searcher::Searcher;
use super::slots::slots;
use crate::isa::{Cpu, Vectored};
use crate::ordering::{DOUBLING, Estimate};
use crate::rules::node::Node;
use crate::terms::{Bounds, Step};

/// The least estimated cost (a logarithm of nodes) at which the search of a move shows in progress reports. It is low because the
/// networks estimate even the opening moves of a huge board at little more.
pub const SHOWN_COST: i32 = 9 * DOUBLING;
/// The moves within this many plies of the root show in progress reports, whatever the networks estimate.
pub const SHOWN_PLIES: u32 = 4;

/// A child position that a search would try, with the networks' estimate for it.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub position: Position,
    pub estimate: Estimate,
}

impl<G: Geometry<Word: Vectored>, C: Cpu> Searcher<'_, G, C> {
    /// Records a bound on `node` for a long solve's proof. `value` is a lower bound if it reaches `beta`, and else an upper one.
    #[cold]
    pub(super) fn record(&self, node: &Node<G::Word>, beta: i32, value: i32) {
        if let Some(recorder) = self.shared.recorder {
            recorder.keep(node.position(self.g), Bounds::of_answer(beta, value));
        }
    }

    /// Tells the progress tracker that the child in `slot` is searched next. `waiting` has a bit for each child that is not done.
    #[cold]
    pub(super) fn show_progress(
        &self,
        node: &Node<G::Word>,
        (children, queue): (&Children<G>, &Queue<G>),
        slot: usize,
        waiting: u32,
    ) {
        let Some(tracker) = self.shared.tracker else { return };
        let plies = self.g.size().cells() - node.empty_cells(self.g) as usize;
        let waiting =
            if queue.estimates[slot].fail_odds < 0 { 0 } else { waiting.count_ones() - 1 };
        let (column, nodes) = (children.column(self.g, slot), self.meter.nodes());
        tracker.step(Step { plies, column, waiting, nodes });
    }

    /// Lists the children that could decide whether the mover of `node` reaches `beta`, in the order in which the search would
    /// try them. The list is empty if no search is needed.
    pub fn prospects(
        &mut self,
        node: &Node<G::Word>,
        beta: i32,
        visits: u32,
    ) -> Result<Vec<Prospect>, Halt> {
        let mut frame = self.frames.take();
        if self.expand(&mut frame, node, beta, 1)?.is_break() {
            return Ok(Vec::new());
        }
        self.order_aside(&mut frame, beta);
        if let Some(adviser) = self.adviser(beta)
            && let Some(advice) = self.ask(adviser, (&node.position(self.g), beta), visits)
        {
            self.reorder(&mut frame, beta, &advice);
        }
        let Frame { children, queue } = &mut *frame;
        let next = |_| {
            let slot = queue.first();
            queue.remove(slot);
            Prospect {
                position: children.node(self.g, slot).position(self.g),
                estimate: queue.estimates[slot],
            }
        };
        Ok(slots(children.open).map(next).collect())
    }
}
