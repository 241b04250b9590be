//! What a host says.

use std::fmt;

/// The two spellings of the protocol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// After chess's Universal Chess Interface.
    #[default]
    Uci,
    /// The Universal Game Interface.
    Ugi,
}

/// What a host that knows no rules can ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    /// Whether the first player is to move.
    FirstToMove,
    /// Whether the game has ended.
    GameOver,
    /// How it ended.
    Result,
}

/// The arguments of `go`. Times are in milliseconds, and pairs are red's and yellow's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    /// Plies of Min-Max.
    pub depth: Option<u64>,
    /// A limit on nodes.
    pub nodes: Option<u64>,
    /// The time for this move.
    pub movetime: Option<u64>,
    /// The clocks.
    pub times: [Option<u64>; 2],
    /// Their increments.
    pub increments: [Option<u64>; 2],
    /// The moves until the clocks are refilled.
    pub movestogo: Option<u64>,
    /// The most moves of a win that is sought.
    pub mate: Option<u64>,
    /// Whether the limits begin only at `ponderhit`.
    pub ponder: bool,
    /// Whether the answer waits for `stop`.
    pub infinite: bool,
    /// The moves to choose from, as spelled.
    pub searchmoves: Vec<String>,
    /// The words that mean nothing to quatre.
    pub unknown: Vec<String>,
}

/// One line from the host. Moves stay text, since their meaning depends on the options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// `uci` or `ugi`.
    Hello(Dialect),
    /// `isready`.
    IsReady,
    /// `ucinewgame` or `uginewgame`.
    NewGame,
    /// `setoption`, with its name and value.
    SetOption(String, String),
    /// `position`, with its FEN or else the empty board, and its moves.
    Position(Option<String>, String),
    /// `moves`, which extends the position.
    Moves(String),
    /// `go`.
    Go(Box<Go>),
    /// `stop`.
    Stop,
    /// `ponderhit`.
    PonderHit,
    /// `quit`.
    Quit,
    /// `help`.
    Help,
    /// `d`.
    Show,
    /// `perft`.
    Perft(u64),
    /// `eval`, and whether in detail.
    Eval(bool),
    /// `eval detail cells`.
    EvalCells,
    /// `explain`, with the move that it asks about, and whether as JSON.
    Explain(Option<String>, bool),
    /// `solve`, of whose limits only `movetime` and `nodes` apply.
    Solve(Box<Go>),
    /// `analyze`, with the same.
    Analyze(Box<Go>),
    /// `query`.
    Query(Query),
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Dialect::Uci { "uci" } else { "ugi" })
    }
}
