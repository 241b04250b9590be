//! The commands that a host (the program or person that drives the engine) can send.

use std::fmt;

/// The variant of the protocol that the host speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// The dialect that follows chess's Universal Chess Interface.
    #[default]
    Uci,
    /// The Universal Game Interface.
    Ugi,
}

/// A question of the `query` command, for a host that does not know the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    /// Whether the first player is to move.
    RedToMove,
    GameOver,
    /// Who won the game.
    Result,
    /// The moves that can be played.
    Legal,
    Fen,
    /// The moves of the game so far.
    Moves,
    /// The cells of the winning lines.
    Line,
}

/// The arguments of `go`. Times are in milliseconds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    /// The depth of a Min-Max search, in plies (moves of one player).
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    pub movetime: Option<u64>,
    /// The time left on red's clock and on yellow's.
    pub times: [Option<u64>; 2],
    /// The time that red and yellow gain with each move.
    pub increments: [Option<u64>; 2],
    /// The number of moves until the clocks are refilled.
    pub movestogo: Option<u64>,
    /// Asks for a win in at most this many moves.
    pub mate: Option<u64>,
    /// Whether the limits begin only at `ponderhit`.
    pub ponder: bool,
    /// Whether `bestmove` is held back until `stop`.
    pub infinite: bool,
    /// The moves to choose from, as the host spelled them.
    pub searchmoves: Vec<String>,
    /// The words of the command that quatre does not know, and skips.
    pub unknown: Vec<String>,
}

/// One parsed line from the host. Moves stay text, because the option `Notation` decides what they mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// `uci` or `ugi`, which begins the handshake.
    Hello(Dialect),
    IsReady,
    NewGame,
    /// `setoption`, with the option's name and value.
    SetOption(String, String),
    /// `position`, with a FEN (`None` for the empty board) and the moves to play from there.
    Position(Option<String>, String),
    /// `moves`, which plays on from the current position.
    Moves(String),
    /// `undo`, which takes back so many moves.
    Undo(u64),
    Go(Box<Go>),
    Stop,
    PonderHit,
    Quit,
    Help,
    /// `d`, which draws the board.
    Show,
    /// `perft`, which counts the move sequences of this length.
    Perft(u64),
    /// `eval`, which prints the position's evaluation in points, or `eval detail` if the flag is set, which itemises it.
    Eval(bool),
    /// `eval detail cells`, which itemises the evaluation and lists the cells of each run of stones that earns points.
    EvalCells,
    /// `explain`, with the move to explain, if any, and whether the answer is JSON.
    Explain(Option<String>, bool),
    /// `plan`, with whether the answer is JSON.
    Plan(bool),
    /// `review`, with any limit on the nodes for each position, and whether the answer is JSON.
    Review(Option<u64>, bool),
    /// `solve`, which finds the position's exact score. It obeys only the limits `movetime` and `nodes`.
    Solve(Box<Go>),
    /// `analyze`, which finds the exact score of each column. It obeys only the limits `movetime` and `nodes`.
    Analyze(Box<Go>),
    Query(Query),
    /// A command, with the note that says which unknown words of its line were skipped.
    Skipping(String, Box<Command>),
    /// That note alone, as the session queues it.
    Note(String),
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Dialect::Uci { "uci" } else { "ugi" })
    }
}
