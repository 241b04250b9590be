//! The search as the guide of a [certificate](crate::certificate)'s walk.

use std::ops::ControlFlow;

use quatre_board::{Geometry, Word};

use super::adviser::Adviser;
use super::frames::Frame;
use super::halt::Halt;
use super::searcher::Searcher;
use super::slots::slots;
use crate::certificate::Strategy;
use crate::isa::{Cpu, Vectored};
use crate::ordering::{DOUBLING, Estimate};
use crate::rules::answer::Answer;
use crate::rules::node::Node;
use crate::rules::parts::Split;
use crate::rules::reason::Reason;
use crate::terms::Stopped;

/// A search that is taken from one board or part to another.
pub struct SearchedStrategy<'a, G: Geometry, C> {
    searcher: Searcher<'a, G, C>,
    /// That of the whole board.
    adviser: Option<&'a dyn Adviser>,
}

impl<'a, G: Geometry<Word: Vectored>, C: Cpu> SearchedStrategy<'a, G, C> {
    pub fn new(searcher: Searcher<'a, G, C>) -> Self {
        SearchedStrategy { adviser: searcher.shared.adviser, searcher }
    }

    fn on<R>(
        &mut self,
        g: G,
        work: impl FnOnce(&mut Searcher<'a, G, C>, &mut Frame<G>) -> Result<R, Halt>,
    ) -> Result<R, Stopped> {
        let searcher = &mut self.searcher;
        (searcher.g, searcher.shared.adviser) = (g, self.adviser.filter(|_| g.full() == g.whole()));
        let mut frame = searcher.frames.take();
        let result = work(searcher, &mut frame);
        searcher.frames.give(frame);
        result.map_err(|_| Stopped)
    }
}

impl<G: Geometry<Word: Vectored>, C: Cpu> Searcher<'_, G, C> {
    /// Makes the children of a node. Unless that answers it, it orders them, and gives the costs of the first and of the dearest.
    #[inline(never)]
    fn survey(
        &mut self,
        frame: &mut Frame<G>,
        node: &Node<G::Word>,
        beta: i32,
    ) -> Result<ControlFlow<(), [i32; 2]>, Halt> {
        if self.expand(frame, node, beta, 1)?.is_break() || frame.children.open == 0 {
            return Ok(ControlFlow::Break(()));
        }
        self.order_aside(frame, beta);
        let cost = |slot: usize| frame.queue.estimates[slot].cost;
        let dearest = slots(frame.children.open).map(cost).max().unwrap_or(0);
        Ok(ControlFlow::Continue([cost(frame.queue.first()), dearest]))
    }
}

impl<G: Geometry<Word: Vectored>, C: Cpu> Strategy<G> for SearchedStrategy<'_, G, C> {
    fn good_move(
        &mut self,
        g: G,
        node: &Node<G::Word>,
        beta: i32,
    ) -> Result<Option<G::Word>, Stopped> {
        self.on(g, |searcher, frame| {
            let ControlFlow::Continue([cost, _]) = searcher.survey(frame, node, beta)? else {
                return Ok(frame.children.deciding_move());
            };
            // The table may have the node and not its move, so the node is searched whatever it says.
            searcher.visit(
                node,
                beta,
                Estimate { cost: cost + DOUBLING / 2, fail_odds: -2 * DOUBLING },
            )?;
            if searcher.answer.value < beta || searcher.survey(frame, node, beta)?.is_break() {
                return Ok(frame.children.deciding_move());
            }
            // The move's own entry has been lost.
            for _ in slots(frame.children.open) {
                let slot = frame.queue.first();
                frame.queue.remove(slot);
                let (child, estimate) = (frame.children.node(g, slot), frame.queue.estimates[slot]);
                let own_beta = frame.children.beta(slot, beta);
                searcher.probe_or_search(&child, own_beta, estimate.turned(child.is_opponents))?;
                if frame.children.take(g, slot, &searcher.answer, beta).is_break() {
                    break;
                }
            }
            Ok(frame.children.deciding_move())
        })
    }

    /// Where the table has all children, the search has gone through them, so parts had failed or were not worth a try.
    fn split(
        &mut self,
        g: G,
        node: &Node<G::Word>,
        beta: i32,
    ) -> Result<Option<Split<G::Word>>, Stopped> {
        self.on(g, |searcher, frame| {
            if node.empty_cells(g) < 2 * searcher.shared.ordering.thresholds.part_cells as u32 {
                return Ok(None);
            }
            if searcher.expand(frame, node, beta, u32::MAX)?.is_continue()
                && frame.children.open == 0
            {
                return Ok(None);
            }
            match searcher.survey(frame, node, beta)? {
                ControlFlow::Continue([_, cost])
                    if !searcher.may_split(cost + 2 * DOUBLING, beta) =>
                {
                    Ok(None)
                }
                ControlFlow::Continue([_, cost]) => searcher.by_parts(node, beta, cost + DOUBLING),
                ControlFlow::Break(()) => Ok(None),
            }
        })
    }

    fn learn(
        &mut self,
        g: G,
        node: &Node<G::Word>,
        (beta, value, reason): (i32, i32, Reason<G::Word>),
        nodes: u64,
    ) {
        let (table, empty) = (self.searcher.shared.table, node.state.empty(g));
        let answer = Answer { value, reason, passive: G::Word::ZERO };
        table.store::<G, u64>(g, empty, (beta, &answer), nodes);
    }
}
