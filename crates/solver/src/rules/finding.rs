use quatre_board::{Geometry, Word};

use super::forced::State;
use super::reason::Reason;

/// What a search finds out about a position: a bound on the mover's score, and the reason why the bound holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Finding<W> {
    pub value: i32,
    pub reason: Reason<W>,
    /// The cell of the move that reaches the bound, if the proof needs neither that stone nor the cell above it, and otherwise
    /// zero. The rule of [passive pairs](crate::rules::pairs) uses it to skip moves.
    pub passive: W,
}

impl<W: Word> Finding<W> {
    /// Wraps a bound that comes without a proof, such as one from a book, so its reason is the whole position. The `value` is a
    /// lower bound if it reaches `beta`, and otherwise an upper bound.
    pub fn unexplained<G: Geometry<Word = W>>(
        g: G,
        state: &State<W>,
        beta: i32,
        value: i32,
    ) -> Self {
        let reason = Reason::whole(g, state, if value < beta { !W::ZERO } else { W::ZERO });
        Finding { value, reason: reason.trimmed(g, state.empty(g)), passive: W::ZERO }
    }
}
