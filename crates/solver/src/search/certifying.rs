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
use crate::rules::finding::Finding;
use crate::rules::node::Node;
use crate::rules::parts::Split;
use crate::rules::reason::Reason;
use crate::terms::Stopped;

/// A [`Strategy`] that finds each move and split by searching. One searcher serves the whole board and all its parts.
pub struct SearchedStrategy<'a, G: Geometry, C> {
    searcher: Searcher<'a, G, C>,
    /// The adviser on the order of moves. It is used only on the whole board, never on a part of a split one.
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
    /// Makes and orders a node's children, and returns the estimated search costs of the first and of the costliest. Returns
    /// `Break` instead if the children need no search.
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
            // The table may have the node's bound but not the move behind it, so the node is searched without a probe.
            searcher.visit(
                node,
                beta,
                Estimate { cost: cost + DOUBLING / 2, fail_odds: -2 * DOUBLING },
            )?;
            if searcher.answer.value < beta || searcher.survey(frame, node, beta)?.is_break() {
                return Ok(frame.children.deciding_move());
            }
            // The table has lost the entry of the good move, so the children are searched one by one.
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

    /// Looks for a split that keeps the mover of a costly node below `beta`. If the table answers all of the node's children,
    /// none is tried: the search went through the moves, so splitting had failed or was not worth a try.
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
        let answer = Finding { value, reason, passive: G::Word::ZERO };
        table.store::<G, u64>(g, empty, (beta, &answer), nodes);
    }
}
