//! The order of a node's children. The small network estimates each of them, and where the first choice
//! will be costly, the large network estimates the likely ones again. A costly question corrects that by its history weights.

use quatre_board::Geometry;

use super::frames::Frame;
use super::searcher::Searcher;
use super::slots::slots;
use crate::isa::{Cpu, Vectored};
use crate::network::planes;
use crate::ordering::{Estimate, History, Patterns};
use crate::rules::node::Node;
use crate::technique::Technique;

impl<G: Geometry<Word: Vectored>, C: Cpu> Searcher<'_, G, C> {
    /// Ranks the unsolved children in `frame` with the networks. No other node may have been expanded since they were made.
    #[inline(always)]
    pub(super) fn order(&self, frame: &mut Frame<G>, beta: i32) {
        let (Frame { children, queue }, ordering) = (&mut *frame, self.shared.ordering);
        queue.clear();
        for slot in slots(children.open) {
            let inputs = self.features.of(slot, children.is_opponents(slot), beta);
            queue.insert(slot, ordering.estimate(self.cpu, self.g.size(), &inputs));
        }
        let first = queue.estimates[queue.first()];
        let is_large = Technique::LargeNetwork.is_on()
            && first.cost >= ordering.thresholds.large_cost
            && first.fail_odds < ordering.thresholds.hopeless_odds;
        match self.history().filter(|_| first.cost >= ordering.thresholds.history_cost) {
            Some(history) => self.recall(history, frame, beta, is_large),
            None if is_large => self.ask_large(frame, beta),
            None => {}
        }
    }

    /// Calls [`order`](Self::order) from code outside the main search loop, which is not compiled for this CPU's instructions.
    #[inline(never)]
    pub(super) fn order_aside(&self, frame: &mut Frame<G>, beta: i32) {
        self.cpu.run(
            #[inline(always)]
            || self.order(frame, beta),
        );
    }

    /// Updates the history weights by whether `child`, which has just been searched for `own_beta`, caused a cutoff.
    #[inline(always)]
    pub(super) fn learn_history(
        &self,
        child: &Node<G::Word>,
        (beta, own_beta): (i32, i32),
        estimate: Estimate,
    ) {
        if let Some(history) = self.history() {
            let decides = (self.answer.value < own_beta) == child.is_opponents;
            let rate = self.shared.ordering.thresholds.history_rate;
            history.learn((self.g, child, beta), estimate, decides, rate);
        }
    }

    /// Corrects the order by the history weights. With `is_large`, the large network runs first, while the weights are loading.
    #[inline(never)]
    fn recall(&self, history: &History, frame: &mut Frame<G>, beta: i32, is_large: bool) {
        let (open, mut patterns) = (frame.children.open, G::Slots::<Patterns>::default());
        for slot in slots(open) {
            let child = frame.children.node(self.g, slot);
            history.prefetch((self.g, &child, beta), &mut patterns[slot]);
        }
        if is_large {
            self.ask_large(frame, beta);
        }
        for slot in slots(open) {
            frame.queue.fail_odds(slot, history.fail_odds(&patterns[slot]));
        }
        frame.queue.has_history = true;
    }

    #[inline(never)]
    fn ask_large(&self, Frame { children, queue }: &mut Frame<G>, beta: i32) {
        let (g, cpu, ordering) = (self.g, self.cpu, self.shared.ordering);
        let listed = queue.shortlist(children.open, ordering.thresholds.large_margin);
        for slot in slots(if listed.count_ones() > 1 { listed } else { 0 }) {
            let cells = cpu.run(
                #[inline(always)]
                || planes::cells(g, &children.node(self.g, slot).state),
            );
            let inputs = self.features.of(slot, children.is_opponents(slot), beta);
            queue.insert(slot, ordering.large.estimate(cpu, &cells, &inputs));
        }
    }
}
