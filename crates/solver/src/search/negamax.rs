//! The search: does the mover score at least `beta`?

use std::ops::ControlFlow::Break;

use quatre_board::Geometry;

use super::advising::Advised;
use super::backing_out;
use super::searcher::{Frame, Halt, Searcher};
use super::team::Team;
use crate::isa::{Cpu, Vectored};
use crate::ordering::{DOUBLING, Estimate};
use crate::rules::node::Node;
use crate::rules::parts::has_parts;
use crate::technique::Technique;

/// What is taken for the estimate of a root, which has no parent to make one.
const UNKNOWN: Estimate = Estimate { cost: 32 * DOUBLING, fail_odds: 0 };
/// A child that is estimated to cost this much shows in the trail. The networks put even the opening
/// moves of a huge board at little more.
const NOTED_COST: i32 = 9 * DOUBLING;
/// About how much less a child costs than a parent that searches them all.
const SHARE: i32 = 3 * DOUBLING / 2;

impl<G: Geometry<Word: Vectored>, C: Cpu> Searcher<'_, G, C> {
    /// A bound on the score of what `root` stands for: a lower one of `beta` or more, or else an
    /// upper one below `beta`.
    pub fn answer(&mut self, mut root: Node<G::Word>, beta: i32) -> Result<i32, Halt> {
        self.value(&mut root, beta, UNKNOWN, true)
    }

    /// The same for any node, with its parent's `estimate` of it. Its bounds are stale if the table
    /// may know more by now.
    #[inline(always)]
    pub(super) fn value(
        &mut self,
        node: &mut Node<G::Word>,
        beta: i32,
        mut estimate: Estimate,
        is_stale: bool,
    ) -> Result<i32, Halt> {
        let (beta, sign) = if node.is_opponents { (1 - beta, -1) } else { (beta, 1) };
        if is_stale || !Technique::ProbeChildren.is_on() {
            node.bounds = node.bounds.and(self.table().probe(&node.key));
            if let Some(value) = node.bounds.answer(beta) {
                return Ok(sign * value);
            }
        }
        // From here on, the log-odds of failing is whether this node's own mover reaches `beta`.
        estimate.fail_odds *= sign;

        Ok(sign
            * match estimate.cost >= self.top_cost || node.empty_cells(self.g) >= self.book_from {
                true => self.top_node(node, beta, estimate),
                false => self.search(node, beta, estimate),
            }?)
    }

    /// A node that concerns the book or the team, or may be split or advised.
    #[inline(never)]
    fn top_node(
        &mut self,
        node: &Node<G::Word>,
        beta: i32,
        estimate: Estimate,
    ) -> Result<i32, Halt> {
        if let Some(book) = self.shared.book {
            let may_have_score = node.empty_cells(self.g) >= self.book_from;
            if may_have_score && let Some(score) = book.score(&node.position(self.g)) {
                return Ok(score.value());
            }
            if book.has_bounds()
                && let Some(value) =
                    book.bounds(&node.position(self.g)).and_then(|bounds| bounds.answer(beta))
            {
                return Ok(value);
            }
        }
        match self.shared.adviser.filter(|_| self.may_split(estimate.cost, beta)) {
            Some(adviser) => self.with_adviser(adviser, node, beta, estimate),
            None => self.attempt(node, beta, estimate, None),
        }
    }

    /// Tries to split such a node, and else searches it, with the team.
    #[inline(never)]
    pub(super) fn attempt(
        &mut self,
        node: &Node<G::Word>,
        beta: i32,
        estimate: Estimate,
        advised: Option<Advised>,
    ) -> Result<i32, Halt> {
        let search = |this: &mut Self| match advised.filter(|_| has_parts::<G>()) {
            Some(advised) => this.as_advised(node, beta, advised),
            None => this.search(node, beta, estimate),
        };
        if self.may_split(estimate.cost, beta)
            && estimate.fail_odds >= 0
            && let Some(value) = self.by_parts(node, beta, estimate.cost)?
        {
            return Ok(value);
        }
        let Some(team) = self.shared.team.filter(|_| estimate.cost >= Team::MIN_COST) else {
            return search(self);
        };
        let place = self.path.len() as u8;
        loop {
            team.enter(&node.key);
            self.path.push((node.key, beta));
            let result = search(self);
            self.path.pop();
            team.leave(&node.key);
            if result != Err(Halt::Overtaken(place)) {
                return result;
            }
            if let Some(value) = self.table().probe(&node.key).answer(beta) {
                return Ok(value);
            }
        }
    }

    /// Searches a node whose bounds do not decide `beta`.
    #[inline(always)]
    fn search(&mut self, node: &Node<G::Word>, beta: i32, estimate: Estimate) -> Result<i32, Halt> {
        self.cpu.run(
            #[inline(always)]
            move || {
                let (start, mut frame) = (self.meter.nodes(), self.frame());
                let value = self.search_in(&mut frame, node, beta, estimate);
                self.spare.push(frame);
                self.conclude(node, beta, value?, start);
                value
            },
        )
    }

    /// Keeps the answer of a search that began at the count `start`.
    #[inline(always)]
    pub(super) fn conclude(&self, node: &Node<G::Word>, beta: i32, value: i32, start: u64) {
        let nodes = self.meter.nodes() - start;
        self.table().store(&node.key, node.bounds.after(beta, value), nodes.max(1));
        if nodes >= self.record_from {
            self.record(node, beta, value);
        }
    }

    #[inline(always)]
    fn search_in(
        &mut self,
        frame: &mut Frame<G>,
        node: &Node<G::Word>,
        beta: i32,
        estimate: Estimate,
    ) -> Result<i32, Halt> {
        let (start, thresholds) = (self.meter.nodes(), &self.shared.ordering.thresholds);
        // Where every child will be searched, their order makes no difference.
        let is_lazy = Technique::LazyOrder.is_on()
            && estimate.fail_odds >= thresholds.sure_odds
            && estimate.cost < thresholds.unordered_cost;
        if let Break(value) = self.expand(frame, node, beta, if is_lazy { u32::MAX } else { 2 })? {
            return Ok(value);
        }
        let (open, len) = (frame.children.open, frame.children.len());
        match open.count_ones() {
            0 => return Ok(frame.children.best),
            1 => frame.queue.fill(open, len, estimate),
            _ if is_lazy => frame.queue.fill(
                open,
                len,
                Estimate { cost: estimate.cost - SHARE, fail_odds: estimate.fail_odds + SHARE },
            ),
            _ => {
                self.order(frame, beta);
                let Frame { children, queue } = &*frame;
                if self.may_split(queue.estimates[queue.first()].cost, beta)
                    && let Some(value) = self.by_parts_of_a_child(children, queue, beta)?
                {
                    return Ok(value);
                }
            }
        }
        self.best_child::<true>(frame, node, beta, start)
    }

    /// Searches the children in the order of their queue, which `IS_OWN` unless it was advised.
    #[inline(always)]
    pub(super) fn best_child<const IS_OWN: bool>(
        &mut self,
        Frame { children, queue }: &mut Frame<G>,
        node: &Node<G::Word>,
        beta: i32,
        start: u64,
    ) -> Result<i32, Halt> {
        let (thresholds, limit) = (&self.shared.ordering.thresholds, *self.limits.of(beta));
        let (mut best, mut waiting, mut put_off, mut backed_out) =
            (children.best, children.open, 0, 0);
        while waiting != 0 {
            let slot = queue.first();
            let (mut child, estimate) = (children.node(slot), queue.estimates[slot]);
            // A child that is expected to decide the node is never left to the thread that is in it.
            if let Some(team) = self.shared.team
                && estimate.cost >= Team::MIN_COST
                && estimate.fail_odds
                    > if waiting == children.open { Team::FIRST_ODDS } else { Team::LATER_ODDS }
                && put_off >> slot & 1 == 0
                && team.is_busy(&child.key)
            {
                put_off |= 1 << slot;
                queue.put_off(slot);
                continue;
            }
            let is_resumed = backed_out >> slot & 1 == 1;
            let burden = if is_resumed {
                Some(queue.expected_cost(slot))
            } else {
                backing_out::burden(estimate, thresholds)
            };
            if let Some(expected_cost) = burden.filter(|&expected_cost| expected_cost > limit) {
                return Err(Halt::BackedOut {
                    plays_for_win: beta > 0,
                    expected_cost: expected_cost.min(i16::MAX.into()) as i16,
                });
            }
            if !IS_OWN || estimate.cost >= NOTED_COST {
                self.note(
                    children,
                    queue,
                    slot,
                    waiting,
                    self.g.size().cells() - node.empty_cells(self.g) as usize,
                );
            }
            queue.remove(slot);
            if IS_OWN && waiting != 1 << slot && !is_resumed {
                *self.limits.of(beta) = limit.min(backing_out::with(estimate, queue, thresholds));
            }
            // The search of an elder sibling may have come this way.
            let value =
                self.value(&mut child, beta, estimate, waiting != children.open || backed_out != 0);
            *self.limits.of(beta) = limit;
            let value = match value {
                Err(Halt::BackedOut { plays_for_win, expected_cost })
                    if plays_for_win == (beta > 0) =>
                {
                    backed_out |= 1 << slot;
                    queue.set_expected_cost(
                        slot,
                        estimate.expected_cost().max(expected_cost.into()),
                    );
                    continue;
                }
                value => value?,
            };
            waiting ^= 1 << slot;
            if let Some(history) = self.history().filter(|_| queue.has_history) {
                history.learn(
                    (self.g, &child, beta),
                    estimate,
                    value >= beta,
                    thresholds.history_rate,
                );
            }
            if value >= beta {
                // Whoever checks a recorded bound is to find the move behind it at once.
                if self.meter.nodes() - start >= self.record_from {
                    let (beta, value) =
                        if child.is_opponents { (1 - beta, -value) } else { (beta, value) };
                    self.record(&child, beta, value);
                }
                return Ok(value);
            }
            best = best.max(value);
        }
        Ok(best)
    }
}
