//! The extra care for a node that is early in the game or expected to be costly.
//!
//! Such a node may be in the book, be ordered by an adviser, be proven in parts, or be shared among threads. These tests would
//! slow down the great mass of cheap nodes, so they are kept out of [the search itself](super::negamax).

use quatre_board::Geometry;

use super::advising::Advised;
use super::halt::Halt;
use super::searcher::Searcher;
use super::team::Team;
use crate::isa::{Cpu, Vectored};
use crate::ordering::Estimate;
use crate::rules::finding::Finding;
use crate::rules::node::Node;
use crate::rules::parts::has_parts;
use crate::terms::Score;

impl<G: Geometry<Word: Vectored>, C: Cpu> Searcher<'_, G, C> {
    /// Answers a node from the opening book, or else searches it, with the adviser's help if there is one.
    #[inline(never)]
    pub(super) fn costly_node(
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
                return self.found(Finding::unexplained(g, &node.state, beta, value));
            }
        }
        let is_advised = estimate.cost >= self.shared.ordering.thresholds.advice_cost;
        match self.adviser(beta).filter(|_| is_advised) {
            Some(adviser) => self.with_adviser(adviser, node, beta, estimate),
            None => self.split_or_search(node, beta, estimate, None),
        }
    }

    /// Tries to prove a node by splitting the board in two, or else searches it while other threads see it marked as busy.
    #[inline(never)]
    pub(super) fn split_or_search(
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
            debug_assert_eq!(self.path.len(), place.into(), "each node leaves the path it entered");
            if result != Err(Halt::Overtaken(place)) {
                return result;
            }
            // Another thread has answered the node. If its entry is already gone, the search begins again.
            if let Some(answer) = self.shared.table.probe(self.g, &node.state, beta) {
                return self.found(answer);
            }
        }
    }
}
