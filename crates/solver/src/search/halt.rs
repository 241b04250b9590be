//! The ways in which a search leaves a node without an answer.

/// Why a node was left without its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The budget ran out.
    Stopped,
    /// The allowance of a node above ran out.
    Late,
    /// Another thread has answered the node at this place on the path.
    Overtaken(u8),
    /// A player has backed out at a move of this expected cost.
    BackedOut { plays_for_win: bool, expected_cost: i16 },
}
