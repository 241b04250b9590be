//! The search of one node, which answers one question: does the mover score at least `beta`?
//!
//! Start at [`Searcher::search_node`], whose steps are numbered. Every function here leaves its result in `self.answer`, which is
//! too large to return cheaply, and returns an error only if the node was left unanswered.

use quatre_board::{Geometry, Word};

use super::children::Children;
use super::frames::Frame;
use super::halt::Halt;
use super::searcher::Searcher;
use super::{backing_out, reports};
use crate::isa::{Cpu, Numbers, Vectored};
use crate::ordering::{DOUBLING, Estimate};
use crate::rules::finding::Finding;
use crate::rules::node::Node;
use crate::technique::Technique;
use crate::terms::INFINITY;

/// The estimate for the root of a search. The root has no parent to estimate it, so it is taken to be very costly.
const ROOT_ESTIMATE: Estimate = Estimate { cost: 32 * DOUBLING, fail_odds: 0 };
/// When a node's children get no network estimate, each is taken to cost this much less than the node, on a logarithmic scale.
const CHILD_DISCOUNT: i32 = 3 * DOUBLING / 2;

/// A position with at most this many stones is stored with its mirror image. A search seldom meets both images of a later one.
const MIRRORED_PLIES: u32 = 18;
/// The mirror image of a position is stored in the table too only if its search took at least this many nodes.
const MIRRORED_NODES: u64 = 4;

impl<G: Geometry<Word: Vectored>, C: Cpu> Searcher<'_, G, C> {
    /// Searches `root`, and returns a lower bound of `beta` or more, or else an upper bound below `beta`. The bound is for the
    /// player who was to move before the forced moves that led to `root`.
    pub fn answer(&mut self, root: Node<G::Word>, beta: i32) -> Result<i32, Halt> {
        let (beta, sign) = if root.is_opponents { (1 - beta, -1) } else { (beta, 1) };
        self.shown_above = root.empty_cells(self.g).saturating_sub(reports::SHOWN_PLIES);
        self.probe_or_search(&root, beta, ROOT_ESTIMATE).map(|()| sign * self.answer.value)
    }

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
    pub(super) fn found(&mut self, answer: Finding<G::Word>) -> Result<(), Halt> {
        self.answer = answer;
        Ok(())
    }

    /// Searches a node that is not in the table. An early or costly node first tries the [book or a split](Self::costly_node).
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        node: &Node<G::Word>,
        beta: i32,
        estimate: Estimate,
    ) -> Result<(), Halt> {
        match estimate.cost >= self.costly_from || node.empty_cells(self.g) >= self.book_from {
            true => self.costly_node(node, beta, estimate),
            false => self.search(node, beta, estimate),
        }
    }

    /// Runs [`search_node`](Self::search_node) compiled for this machine's instruction set, with working memory from the pool.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        node: &Node<G::Word>,
        beta: i32,
        estimate: Estimate,
    ) -> Result<(), Halt> {
        self.cpu.run(
            #[inline(always)]
            move || {
                let mut frame = self.frames.take();
                let result = self.search_node(&mut frame, node, beta, estimate);
                self.frames.give(frame);
                result
            },
        )
    }

    /// Searches one node. The `estimate` is its parent's guess at the node's cost, and at the odds that its mover fails.
    #[inline(always)]
    fn search_node(
        &mut self,
        frame: &mut Frame<G>,
        node: &Node<G::Word>,
        beta: i32,
        estimate: Estimate,
    ) -> Result<(), Halt> {
        debug_assert!(-INFINITY < beta && beta <= INFINITY, "the question is about a score");
        debug_assert!(node.moves != G::Word::ZERO, "a node with no safe move needs no search");
        debug_assert!(node.moves == node.state.safe_moves(self.g), "only safe moves are tried");
        debug_assert!(node.state.mover & node.state.follower == G::Word::ZERO);
        let (start, thresholds) = (self.meter.nodes(), &self.shared.ordering.thresholds);

        // Step 1. Decide whether the order matters. It does not in a cheap node that is expected to need every child.
        let is_lazy = Technique::LazyOrder.is_on()
            && estimate.fail_odds >= thresholds.sure_odds
            && estimate.cost < thresholds.unordered_cost;

        // Step 2. Make all children at once, and answer those that a static rule or the table can. One may decide the node.
        let made = self.expand(frame, node, beta, if is_lazy { u32::MAX } else { 2 })?;
        let (open, len) = (frame.children.open, frame.children.len());
        if made.is_continue() && open != 0 {
            // Step 3. Order the open children, so that the one likely to decide the node most cheaply comes first.
            let is_ordered = open.count_ones() > 1 && !is_lazy;
            if is_ordered {
                self.order(frame, beta);
            } else {
                let discount = if open.count_ones() > 1 { CHILD_DISCOUNT } else { 0 };
                let Estimate { cost, fail_odds } = estimate;
                let each = Estimate { cost: cost - discount, fail_odds: fail_odds + discount };
                frame.queue.fill(open, len, each);
            }

            // Step 4. Where the first child is costly, try to prove one of the likely children in two parts.
            let is_decided = is_ordered
                && self.may_split(frame.queue.estimates[frame.queue.first()].cost, beta)
                && self.by_parts_of_a_child(frame, beta)?;

            // Step 5. Search the children in turn, until one decides the node or all have failed.
            if !is_decided {
                self.search_children::<true>(frame, node, beta, start)?;
            }
        }

        // Step 6. Join the children's bounds and reasons into the node's answer, and store it.
        self.conclude(&frame.children, node, beta, start);
        Ok(())
    }

    /// Searches the unsolved children of `node` in order, until one causes a cutoff. `start` is the node count when the work on
    /// `node` began. With `MAY_BACK_OUT`, a costly child may be interrupted to try the next; it is false under an adviser.
    #[inline(always)]
    pub(super) fn search_children<const MAY_BACK_OUT: bool>(
        &mut self,
        Frame { children, queue }: &mut Frame<G>,
        node: &Node<G::Word>,
        beta: i32,
        start: u64,
    ) -> Result<(), Halt> {
        let (thresholds, limit) = (&self.shared.ordering.thresholds, *self.limits.of(beta));
        let is_near_root = node.empty_cells(self.g) > self.shown_above;
        // Each of these has a bit for every child.
        let (mut waiting, mut put_off, mut backed_out) = (children.open, 0, 0);
        while waiting != 0 {
            // Step 5a. Take the first child, unless it is better left to another thread for now.
            let slot = queue.first();
            debug_assert!(waiting >> slot & 1 == 1, "the queue holds the waiting children");
            let (child, estimate) = (children.node(self.g, slot), queue.estimates[slot]);
            debug_assert!(child.empty_cells(self.g) < node.empty_cells(self.g));
            if let Some(team) = self.shared.team
                && put_off >> slot & 1 == 0
                && team.should_put_off(&child.state, estimate, waiting == children.open)
            {
                put_off |= 1 << slot;
                queue.put_off(slot);
                continue;
            }

            // Step 5b. Back out if this child looks dearer than the mover's second choice at some node above.
            let is_resumed = backed_out >> slot & 1 == 1;
            let resumed_cost = is_resumed.then(|| queue.expected_cost(slot));
            backing_out::check(estimate, resumed_cost, (limit, beta), thresholds)?;
            if !MAY_BACK_OUT || is_near_root || estimate.cost >= reports::SHOWN_COST {
                self.show_progress(node, (children, queue), slot, waiting);
            }
            queue.remove(slot);
            if MAY_BACK_OUT && waiting != 1 << slot && !is_resumed {
                *self.limits.of(beta) = limit.min(backing_out::limit(estimate, queue, thresholds));
            }

            // Step 5c. Answer the child. The search of an earlier child may have put it into the table.
            let own_beta = children.beta(slot, beta);
            let stored = match waiting != children.open || backed_out != 0 {
                true => children.probe::<C::Narrow>(self.g, self.shared.table, slot, beta),
                false => None,
            };
            let result = match stored {
                Some(answer) => self.found(answer),
                None => self.visit(&child, own_beta, estimate.turned(child.is_opponents)),
            };
            *self.limits.of(beta) = limit;

            // Step 5d. If the mover has backed out below, queue the child again at its higher cost.
            if let Err(Halt::BackedOut { plays_for_win, expected_cost }) = result
                && plays_for_win == (beta > 0)
            {
                backed_out |= 1 << slot;
                queue.set_expected_cost(slot, estimate.expected_cost().max(expected_cost.into()));
                continue;
            }
            result?;

            // Step 5e. Take the child's answer, learn from it, and stop if it answers the node.
            waiting ^= 1 << slot;
            let is_answered = children.take(self.g, slot, &self.answer, beta).is_break();
            if queue.has_history {
                self.learn_history(&child, (beta, own_beta), estimate);
            }
            if is_answered {
                // Whoever checks a recorded bound should find the move behind it at once.
                if self.meter.nodes() - start >= self.record_from {
                    self.record(&child, own_beta, self.answer.value);
                }
                break;
            }
        }
        Ok(())
    }

    /// Combines the bounds and reasons of the `children` into those of their `node`, and stores the result in the table.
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
                self.store::<C::Narrow>(node, beta, start);
            },
        );
    }

    /// Stores the bound just found for `node` in the table. If the search since the node count `start` was costly, the bound is
    /// also recorded, so that a long solve can save it in its proof.
    #[inline(always)]
    pub(super) fn store<N: Numbers>(&self, node: &Node<G::Word>, beta: i32, start: u64) {
        let (g, nodes) = (self.g, (self.meter.nodes() - start).max(1));
        let empty = node.state.empty(g);
        debug_assert!(self.answer.value.abs() < INFINITY, "every child has had an answer");
        debug_assert!(self.answer.reason.stones & empty == G::Word::ZERO, "a reason is of stones");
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
}
