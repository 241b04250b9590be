/// The cause for which the search left a node before it had the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The budget ran out, or the search was told to stop.
    Stopped,
    /// An ancestor of the node has used up the number of nodes that it was allowed.
    Late,
    /// Another thread has answered an ancestor of the node, or the node itself. The number is its index in `Searcher::path`.
    Overtaken(u8),
    /// A player has met a move of this `expected_cost`, and abandons the line to try a cheaper one higher up.
    BackedOut { plays_for_win: bool, expected_cost: i16 },
}
