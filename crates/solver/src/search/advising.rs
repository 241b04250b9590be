//! Ordering the costliest nodes of a costly question by an [adviser](super::adviser).
//!
//! The solver's networks were trained on small searches, and cannot tell which nodes are huge. So a node
//! gets an allowance. Whenever that runs out, the adviser looks longer, and the search of the node begins
//! again with twice as much. What was proven is in the table, so that costs little unless the advice changes.

use std::mem::replace;

use quatre_board::{Geometry, Position};

use super::adviser::{Advice, Adviser, MOST_VISITS};
use super::backing_out::CostLimits;
use super::frames::Frame;
use super::halt::Halt;
use super::searcher::Searcher;
use super::slots::slots;
use crate::isa::{Cpu, Vectored};
use crate::ordering::Estimate;
use crate::rules::node::Node;
use crate::terms::Bounds;

/// The playing search's advice on move order is ignored below this many playouts. One is no better than the solver's own order.
const LEAST_VISITS: u32 = 2;
/// When the playing search ranks moves, the solver's own estimate is divided by this and added, to break ties between wins.
const OWN_SHARE: i32 = 8;

/// The playing search's ranking of a node's moves, and the solver's node count when the work on that node began.
#[derive(Clone, Copy)]
pub struct Advised {
    advice: Advice,
    start: u64,
}

impl<G: Geometry<Word: Vectored>, C: Cpu> Searcher<'_, G, C> {
    /// Searches a node under a node limit. Whenever that runs out, `adviser` ranks the moves afresh and the limit doubles.
    #[inline(never)]
    pub(super) fn with_adviser(
        &mut self,
        adviser: &dyn Adviser,
        node: &Node<G::Word>,
        beta: i32,
        estimate: Estimate,
    ) -> Result<(), Halt> {
        let (thresholds, position) = (&self.shared.ordering.thresholds, node.position(self.g));
        let question = (&position, beta);
        let (per_visit, mut advice) = (thresholds.visit as u64, self.ask(adviser, question, 0));
        // The nodes above restart too, so the adviser's count of playouts is the only record of earlier work on this node.
        let earned = advice.map_or(0, |advice| u64::from(advice.visits) * per_visit);
        let mut allowance = earned.max(thresholds.allowance as u64);
        let start = self.meter.nodes().saturating_sub(earned / 4);
        loop {
            let advised = advice.map(|advice| Advised { advice, start });
            if self.within(allowance, |this| this.split_or_search(node, beta, estimate, advised))? {
                let found = Bounds::of_answer(beta, self.answer.value);
                if let Some(bounds) = advice.and_then(|_| node.bounds(self.g).and(found).ok()) {
                    adviser.learn(question, bounds);
                }
                return Ok(());
            }
            allowance *= 2;
            advice = self.ask(adviser, question, (allowance / per_visit).min(MOST_VISITS) as u32);
        }
    }

    /// Runs `search` for at most about `allowance` nodes, and tells whether it finished.
    pub(super) fn within(
        &mut self,
        allowance: u64,
        search: impl FnOnce(&mut Self) -> Result<(), Halt>,
    ) -> Result<bool, Halt> {
        let outer = self.deadline;
        self.deadline = outer.min(self.meter.nodes().saturating_add(allowance));
        let result = search(self);
        self.deadline = outer;
        match result {
            Err(Halt::Late) if self.meter.nodes() < outer => Ok(false),
            result => result.map(|()| true),
        }
    }

    /// Asks the adviser to judge a position with `visits` playouts. Returns `None` if the advice rests on too few to be of use.
    pub(super) fn ask(
        &self,
        adviser: &dyn Adviser,
        question: (&Position, i32),
        visits: u32,
    ) -> Option<Advice> {
        let (g, table) = (self.g, self.shared.table);
        let known = |position: &Position| {
            let state = Node::root(&position.board().convert(g)).state;
            table.bounds(g, &state).unwrap_or(Bounds::UNKNOWN)
        };
        let advice = adviser.advice(question, visits, &known, self.meter.budget());
        advice.filter(|advice| advice.visits >= LEAST_VISITS)
    }

    #[inline(never)]
    pub(super) fn as_advised(
        &mut self,
        node: &Node<G::Word>,
        beta: i32,
        Advised { advice, start }: Advised,
    ) -> Result<(), Halt> {
        let (mut frame, limit) =
            (self.frames.take(), replace(&mut self.limits, CostLimits::ENDLESS));
        let result = self.expand(&mut frame, node, beta, 1).and_then(|made| {
            if made.is_break() || frame.children.open == 0 {
                return Ok(());
            }
            self.order_aside(&mut frame, beta);
            if self.by_parts_of_a_child(&mut frame, beta)? {
                return Ok(());
            }
            self.reorder(&mut frame, beta, &advice);
            self.search_children::<false>(&mut frame, node, beta, start)
        });
        if result.is_ok() {
            self.conclude(&frame.children, node, beta, start);
        }
        self.limits = limit;
        self.frames.give(frame);
        result
    }

    /// Reorders the queued children by `advice`. They must already have the estimates of the solver's own networks.
    pub(super) fn reorder(&self, frame: &mut Frame<G>, beta: i32, advice: &Advice) {
        let Frame { children, queue } = frame;
        for slot in slots(children.open) {
            let column = children.column(self.g, slot).index();
            queue.set_expected_cost(
                slot,
                advice.expected_cost(column) + queue.expected_cost(slot) / OWN_SHARE,
            );
            queue.estimates[slot].fail_odds = advice.fail_odds(column, beta);
        }
        queue.has_history = false;
    }
}
