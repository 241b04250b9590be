//! Carrying a reason back through forced moves.
//!
//! A forced move is a step of the proof like any other. A forced move of the prover adds nothing, since it is simply the move
//! that is chosen. A move of the opponent is forced only by the prover's threats, so those threats become part of the reason.

use quatre_board::{Bits, Geometry, Word};

use super::forced::State;
use super::node::Node;
use super::reason::Reason;
use crate::isa::{Lanes, Numbers, Vectored};
use crate::technique::Clause;

/// Returns the reason why the prover's opponent had no choice during the next `plies` forced moves from `state`: the prover's
/// threats, and the lines that must be dead. It is stated for the earlier position whose empty cells are `empty`.
#[inline(always)]
pub fn forced_replies<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    (mut state, is_provers_turn): (State<V>, bool),
    mut plies: V::Numbers,
    empty: V,
) -> Reason<V> {
    let (mut reason, mut skipped) = (Reason::none(), i32::from(is_provers_turn));
    loop {
        plies = plies.minus(Numbers::number(skipped));
        let lanes = V::Numbers::empty().less(plies);
        if lanes.flags() == 0 {
            return Clause::ForcedReplies.keep(reason, Reason::none());
        }
        for _ in 0..skipped {
            state = state.after(g, state.safe_moves(g));
        }
        let step = Reason::only_safe_moves(g, &state).before(g, state.follower & empty);
        reason |= step.only(V::mask(lanes));
        skipped = 2;
    }
}

/// Converts the `reason` for a bound at `node` into a reason at `start`, the position from which forced moves led to `node`.
pub fn carried<G: Geometry<Word: Vectored>>(
    g: G,
    (start, is_provers_turn): (State<G::Word>, bool),
    node: &Node<G::Word>,
    reason: Reason<G::Word>,
) -> Reason<G::Word> {
    let (empty, end) = (start.empty(g), &node.state);
    let own = if node.is_opponents == is_provers_turn { end.follower } else { end.mover };
    let plies = u64::from(empty.count() - node.empty_cells(g));
    (reason.before(g, own & empty) | forced_replies(g, (start, is_provers_turn), plies, empty))
        .trimmed(g, empty)
}
