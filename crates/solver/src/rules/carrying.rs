//! Carrying a reason back through forced moves.
//!
//! A forced move is a step of the proof like any other. The prover's costs nothing: it is simply the move that
//! is chosen. The opponent's is forced only because of the prover's threats, which so become part of the reason.

use quatre_board::{Bits, Geometry, Word};

use super::forced::State;
use super::node::Node;
use super::reason::Reason;
use crate::isa::{Lanes, Numbers, Vectored};
use crate::technique::Clause;

/// Why the opponent had no choice in the next so many `plies` from `state`, in which the prover moves first
/// or not. It holds where the cells of `empty` were still so.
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

/// The `reason` of the `node` that the forced moves lead to from `start`, as it stands there.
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
        .trimmed(empty)
}
