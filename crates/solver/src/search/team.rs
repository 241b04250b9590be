//! How threads that search one position keep out of each other's way.
//!
//! All run the same search over one table. A thread marks the large nodes that it is in, and the
//! others leave a marked child until last, unless it is likely to decide its parent: ABDADA,
//! after Jean-Christophe Weill and Tom Kerrigan. A wrong or lost mark costs only time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::isa::Vectored;
use crate::ordering::DOUBLING;
use crate::rules::forced::State;
use crate::table::store::hash;

const MARKS: usize = 1 << 12;

/// The nodes that are being searched.
pub struct Team(Box<[AtomicU64]>);

impl Team {
    /// Nodes that are estimated to cost less are too small to share.
    pub const MIN_COST: i32 = 5 * DOUBLING;
    /// A marked first choice is put off only with more log-odds of failing than this, and a later one with more than that.
    pub const FIRST_ODDS: i32 = DOUBLING;
    pub const LATER_ODDS: i32 = -DOUBLING;

    /// No node is marked.
    pub fn new() -> Team {
        Team((0..MARKS).map(|_| AtomicU64::new(0)).collect())
    }

    /// A node's place among the marks, and its name there.
    #[inline(always)]
    fn mark<W: Vectored>(&self, state: &State<W>) -> (&AtomicU64, u64) {
        let name = hash(state.mover.plus(state.follower << 1));
        (&self.0[(name >> (64 - MARKS.ilog2())) as usize], name)
    }

    /// Whether some thread is in this node.
    pub fn is_busy<W: Vectored>(&self, state: &State<W>) -> bool {
        let (mark, name) = self.mark(state);
        mark.load(Relaxed) == name
    }

    /// Marks a node.
    pub fn enter<W: Vectored>(&self, state: &State<W>) {
        let (mark, name) = self.mark(state);
        mark.store(name, Relaxed);
    }

    /// Removes a node's mark.
    pub fn leave<W: Vectored>(&self, state: &State<W>) {
        self.mark(state).0.store(0, Relaxed);
    }
}
