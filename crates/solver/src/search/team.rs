//! How threads that search one position keep out of each other's way.
//!
//! All run the same search over one table. A thread marks the large nodes that it is in, and the
//! others leave a marked child until last, unless it is likely to decide its parent: ABDADA,
//! after Jean-Christophe Weill and Tom Kerrigan. A wrong or lost mark costs only time.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::isa::Vectored;
use crate::ordering::{DOUBLING, Estimate};
use crate::rules::forced::State;
use crate::table::store::hash;

const MARKS: usize = 1 << 12;

/// A small hash table that marks the nodes that threads are searching, so that other threads can work elsewhere.
pub struct Team(Box<[AtomicU64]>);

impl Team {
    /// The estimated cost below which a node is too small to mark or to leave to another thread.
    pub const MIN_COST: i32 = 5 * DOUBLING;
    /// A node's best-ranked move is put off while another thread searches it only if its log-odds of missing `beta` exceed this.
    const FIRST_ODDS: i32 = DOUBLING;
    /// A move after the first is put off while another thread searches it only if its log-odds of missing `beta` exceed this.
    const LATER_ODDS: i32 = -DOUBLING;

    pub fn new() -> Team {
        Team((0..MARKS).map(|_| AtomicU64::new(0)).collect())
    }

    /// Returns the table entry in which a node is marked, and the hash that identifies the node there.
    #[inline(always)]
    fn mark<W: Vectored>(&self, state: &State<W>) -> (&AtomicU64, u64) {
        let name = hash(state.mover.plus(state.follower << 1));
        (&self.0[(name >> (64 - MARKS.ilog2())) as usize], name)
    }

    /// Tells whether a child should wait because another thread is in it. A cheap child never waits, nor does a promising one.
    #[inline(always)]
    pub fn should_put_off<W: Vectored>(
        &self,
        child: &State<W>,
        estimate: Estimate,
        is_first: bool,
    ) -> bool {
        let least_odds = if is_first { Team::FIRST_ODDS } else { Team::LATER_ODDS };
        let is_busy = |(mark, name): (&AtomicU64, u64)| mark.load(Relaxed) == name;
        estimate.cost >= Team::MIN_COST
            && estimate.fail_odds > least_odds
            && is_busy(self.mark(child))
    }

    pub fn enter<W: Vectored>(&self, state: &State<W>) {
        let (mark, name) = self.mark(state);
        mark.store(name, Relaxed);
    }

    pub fn leave<W: Vectored>(&self, state: &State<W>) {
        self.mark(state).0.store(0, Relaxed);
    }
}
