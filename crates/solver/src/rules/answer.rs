//! What a search finds out about a node.

use quatre_board::{Geometry, Word};

use super::forced::State;
use super::reason::Reason;

/// A bound on the mover's score, and why it holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Answer<W> {
    pub value: i32,
    pub reason: Reason<W>,
    /// The mover's deciding move, if it is [passive](crate::rules::pairs).
    pub passive: W,
}

impl<W: Word> Answer<W> {
    /// A `value` for the question of `beta` that comes without a proof, and so rests on all of its position.
    pub fn unexplained<G: Geometry<Word = W>>(
        g: G,
        state: &State<W>,
        beta: i32,
        value: i32,
    ) -> Self {
        let reason = Reason::whole(g, state, if value < beta { !W::ZERO } else { W::ZERO });
        Answer { value, reason: reason.trimmed(state.empty(g)), passive: W::ZERO }
    }
}
