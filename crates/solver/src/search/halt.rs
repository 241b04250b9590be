/// The cause for which the search left a node before it had the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The budget ran out, or the search was told to stop.
    Stopped,
    /// An ancestor of the node has used up the number of nodes that it was allowed.
    Late,
    /// Another thread has solved this node or an ancestor of it. The number is the index of the solved node in `Searcher::path`.
    Overtaken(u8),
    /// The search met a move of too high an `expected_cost`, and unwinds so that the same player can try a cheaper earlier move.
    BackedOut { plays_for_win: bool, expected_cost: i16 },
}
