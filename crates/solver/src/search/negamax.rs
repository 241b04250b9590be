//! The search: does the mover score at least `beta`?

use quatre_board::{Geometry, Word};

use super::advising::Advised;
use super::backing_out;
use super::children::Children;
use super::frames::Frame;
use super::searcher::{Halt, Searcher};
use super::team::Team;
use crate::isa::{Cpu, Numbers, Vectored};
use crate::ordering::{DOUBLING, Estimate};
use crate::rules::answer::Answer;
use crate::rules::node::Node;
use crate::rules::parts::has_parts;
use crate::technique::Technique;
use crate::terms::Score;

/// What is taken for the estimate of a root, which has no parent to make one.
const UNKNOWN: Estimate = Estimate { cost: 32 * DOUBLING, fail_odds: 0 };
/// A child that is estimated to cost this much shows in the trail. The networks put even the opening
/// moves of a huge board at little more.
const NOTED_COST: i32 = 9 * DOUBLING;
/// About how much less a child costs than a parent that searches them all.
const SHARE: i32 = 3 * DOUBLING / 2;

/// Only positions with this many stones or fewer are stored with their mirror image. The images that a
/// search meets part ways early.
const MIRRORED_PLIES: u32 = 18;
/// Nor is one that took fewer nodes than this.
const MIRRORED_NODES: u64 = 4;

impl<G: Geometry<Word: Vectored>, C: Cpu> Searcher<'_, G, C> {
    /// A bound on the score of what `root` stands for: a lower one of `beta` or more, or else an
    /// upper one below `beta`.
    pub fn answer(&mut self, root: Node<G::Word>, beta: i32) -> Result<i32, Halt> {
        let (beta, sign) = if root.is_opponents { (1 - beta, -1) } else { (beta, 1) };
        self.probe_or_search(&root, beta, UNKNOWN).map(|()| sign * self.answer.value)
    }

    /// Sets `answer` to that of a node's own mover, from the table if it is there.
    pub(super) fn probe_or_search(
        &mut self,
        node: &Node<G::Word>,
        beta: i32,
        estimate: Estimate,
    ) -> Result<(), Halt> {
        let (g, table) = (self.g, self.shared.table);
        match self.cpu.run(
            #[inline(always)]
            || table.probe_with::<G, C::Narrow>(g, &node.state, beta),
        ) {
            Some(answer) => self.found(answer),
            None => self.visit(node, beta, estimate),
        }
    }

    #[inline(always)]
    fn found(&mut self, answer: Answer<G::Word>) -> Result<(), Halt> {
        self.answer = answer;
        Ok(())
    }

    /// Searches a node that is not there. The `estimate` has the odds that its own mover fails.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        node: &Node<G::Word>,
        beta: i32,
        estimate: Estimate,
    ) -> Result<(), Halt> {
        match estimate.cost >= self.top_cost || node.empty_cells(self.g) >= self.book_from {
            true => self.top_node(node, beta, estimate),
            false => self.search(node, beta, estimate),
        }
    }

    /// A node that concerns the book or the team, or may be split or advised.
    #[inline(never)]
    fn top_node(
        &mut self,
        node: &Node<G::Word>,
        beta: i32,
        estimate: Estimate,
    ) -> Result<(), Halt> {
        if let Some(book) = self.shared.book {
            let (g, may_have_score) = (self.g, node.empty_cells(self.g) >= self.book_from);
            let score = may_have_score.then(|| book.score(&node.position(g))).flatten();
            let by_bounds =
                || book.has_bounds().then(|| book.bounds(&node.position(g))?.answer(beta))?;
            if let Some(value) = score.map(Score::value).or_else(by_bounds) {
                return self.found(Answer::unexplained(g, &node.state, beta, value));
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
    ) -> Result<(), Halt> {
        let search = |this: &mut Self| match advised.filter(|_| has_parts::<G>()) {
            Some(advised) => this.as_advised(node, beta, advised),
            None => this.search(node, beta, estimate),
        };
        if self.may_split(estimate.cost, beta)
            && estimate.fail_odds >= 0
            && self.by_parts(node, beta, estimate.cost)?.is_some()
        {
            return Ok(());
        }
        let Some(team) = self.shared.team.filter(|_| estimate.cost >= Team::MIN_COST) else {
            return search(self);
        };
        let place = self.path.len() as u8;
        loop {
            team.enter(&node.state);
            self.path.push((self.g, node.state, beta));
            let result = search(self);
            self.path.pop();
            team.leave(&node.state);
            if result != Err(Halt::Overtaken(place)) {
                return result;
            }
            if let Some(answer) = self.shared.table.probe(self.g, &node.state, beta) {
                return self.found(answer);
            }
        }
    }

    /// One node, from top to bottom.
    #[inline(always)]
    fn search(&mut self, node: &Node<G::Word>, beta: i32, estimate: Estimate) -> Result<(), Halt> {
        self.cpu.run(
            #[inline(always)]
            move || {
                let (start, mut frame) = (self.meter.nodes(), self.frames.take());
                let result = self.answer_children(&mut frame, node, beta, estimate);
                if result.is_ok() {
                    self.conclude(&frame.children, node, beta, start);
                }
                self.frames.give(frame);
                result
            },
        )
    }

    /// Answers a node's children, until one decides it or all have failed.
    #[inline(always)]
    fn answer_children(
        &mut self,
        frame: &mut Frame<G>,
        node: &Node<G::Word>,
        beta: i32,
        estimate: Estimate,
    ) -> Result<(), Halt> {
        let (start, thresholds) = (self.meter.nodes(), &self.shared.ordering.thresholds);
        // Where every child will be searched, their order makes no difference.
        let is_lazy = Technique::LazyOrder.is_on()
            && estimate.fail_odds >= thresholds.sure_odds
            && estimate.cost < thresholds.unordered_cost;
        if self.expand(frame, node, beta, if is_lazy { u32::MAX } else { 2 })?.is_break() {
            return Ok(());
        }
        let (open, len) = (frame.children.open, frame.children.len());
        match open.count_ones() {
            0 => return Ok(()),
            1 => frame.queue.fill(open, len, estimate),
            _ if is_lazy => frame.queue.fill(
                open,
                len,
                Estimate { cost: estimate.cost - SHARE, fail_odds: estimate.fail_odds + SHARE },
            ),
            _ => {
                self.order(frame, beta);
                let first = frame.queue.estimates[frame.queue.first()];
                if self.may_split(first.cost, beta) && self.by_parts_of_a_child(frame, beta)? {
                    return Ok(());
                }
            }
        }
        self.best_child::<true>(frame, node, beta, start)
    }

    /// Joins the answers of the `children` into that of their `node`, whose search began at the count `start`.
    #[inline(always)]
    pub(super) fn conclude(
        &mut self,
        children: &Children<G>,
        node: &Node<G::Word>,
        beta: i32,
        start: u64,
    ) {
        let g = self.g;
        self.cpu.run(
            #[inline(always)]
            move || {
                self.answer = children.conclude::<C>(g, &node.state, beta);
                self.keep::<C::Narrow>(node, beta, start);
            },
        );
    }

    /// Keeps the `answer` of such a search.
    #[inline(always)]
    pub(super) fn keep<N: Numbers>(&self, node: &Node<G::Word>, beta: i32, start: u64) {
        let (g, nodes) = (self.g, (self.meter.nodes() - start).max(1));
        let empty = node.state.empty(g);
        self.shared.table.store::<G, N>(g, empty, (beta, &self.answer), nodes);
        if empty.count() + MIRRORED_PLIES >= g.size().cells() as u32
            && nodes >= MIRRORED_NODES
            && Technique::Mirror.is_on()
        {
            self.shared.table.store_image(g, empty, (beta, &self.answer), nodes);
        }
        if nodes >= self.record_from {
            self.record(node, beta, self.answer.value);
        }
    }

    /// Searches the children in the order of their queue, which `IS_OWN` unless it was advised.
    #[inline(always)]
    pub(super) fn best_child<const IS_OWN: bool>(
        &mut self,
        Frame { children, queue }: &mut Frame<G>,
        node: &Node<G::Word>,
        beta: i32,
        start: u64,
    ) -> Result<(), Halt> {
        let (thresholds, limit) = (&self.shared.ordering.thresholds, *self.limits.of(beta));
        let (mut waiting, mut put_off, mut backed_out) = (children.open, 0, 0);
        while waiting != 0 {
            let slot = queue.first();
            let (child, estimate) = (children.node(self.g, slot), queue.estimates[slot]);
            // A child that is expected to decide the node is never left to the thread that is in it.
            if let Some(team) = self.shared.team
                && estimate.cost >= Team::MIN_COST
                && estimate.fail_odds
                    > if waiting == children.open { Team::FIRST_ODDS } else { Team::LATER_ODDS }
                && put_off >> slot & 1 == 0
                && team.is_busy(&child.state)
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
            let (own_beta, is_stale) =
                (children.beta(slot, beta), waiting != children.open || backed_out != 0);
            let stored = match is_stale {
                true => children.probe::<C::Narrow>(self.g, self.shared.table, slot, beta),
                false => None,
            };
            let result = match stored {
                Some(answer) => self.found(answer),
                None => self.visit(&child, own_beta, estimate.turned(child.is_opponents)),
            };
            *self.limits.of(beta) = limit;
            match result {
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
                result => result?,
            }
            waiting ^= 1 << slot;
            let decides = (self.answer.value < own_beta) == child.is_opponents;
            let is_answered = children.take(self.g, slot, &self.answer, beta).is_break();
            if let Some(history) = self.history().filter(|_| queue.has_history) {
                history.learn((self.g, &child, beta), estimate, decides, thresholds.history_rate);
            }
            // Whoever checks a recorded bound is to find the move behind it at once.
            if is_answered && self.meter.nodes() - start >= self.record_from {
                self.record(&child, own_beta, self.answer.value);
            }
            if is_answered {
                break;
            }
        }
        Ok(())
    }
}
