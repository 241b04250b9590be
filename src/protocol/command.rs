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
#[non_exhaustive]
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
#[non_exhaustive]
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
#[non_exhaustive]
pub enum Command {
    /// `uci` or `ugi`.
    Hello(Dialect),
    /// `isready`.
    IsReady,
    /// `ucinewgame` or `uginewgame`.
    NewGame(Dialect),
    /// `setoption`, with its name and value.
    SetOption(String, String),
    /// `position`, with its FEN or else the empty board, and its moves.
    Position(Option<String>, String),
    /// `moves`, which extends the position.
    Moves(String),
    /// `go`, whose clocks are written in a dialect.
    Go(Box<Go>, Dialect),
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

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Command::Hello(dialect) => write!(f, "{dialect}"),
            Command::IsReady => write!(f, "isready"),
            Command::NewGame(dialect) => write!(f, "{dialect}newgame"),
            Command::SetOption(name, value) if value.is_empty() => {
                write!(f, "setoption name {name}")
            }
            Command::SetOption(name, value) => write!(f, "setoption name {name} value {value}"),
            Command::Position(fen, moves) => {
                match fen {
                    Some(fen) => write!(f, "position fen {fen}")?,
                    None => write!(f, "position startpos")?,
                }
                if moves.is_empty() { Ok(()) } else { write!(f, " moves {moves}") }
            }
            Command::Moves(moves) => write!(f, "moves {moves}"),
            Command::Go(go, dialect) => write_go(f, "go", go, *dialect),
            Command::Stop => write!(f, "stop"),
            Command::PonderHit => write!(f, "ponderhit"),
            Command::Quit => write!(f, "quit"),
            Command::Help => write!(f, "help"),
            Command::Show => write!(f, "d"),
            Command::Perft(depth) => write!(f, "perft {depth}"),
            Command::Eval(detail) => write!(f, "eval{}", if *detail { " detail" } else { "" }),
            Command::EvalCells => write!(f, "eval detail cells"),
            Command::Explain(word, is_json) => {
                f.write_str("explain")?;
                word.as_deref()
                    .into_iter()
                    .chain(is_json.then_some("json"))
                    .try_for_each(|word| write!(f, " {word}"))
            }
            Command::Solve(limits) => write_go(f, "solve", limits, Dialect::Uci),
            Command::Analyze(limits) => write_go(f, "analyze", limits, Dialect::Uci),
            Command::Query(Query::FirstToMove) => write!(f, "query p1turn"),
            Command::Query(Query::GameOver) => write!(f, "query gameover"),
            Command::Query(Query::Result) => write!(f, "query result"),
        }
    }
}

fn write_go(f: &mut fmt::Formatter<'_>, name: &str, go: &Go, dialect: Dialect) -> fmt::Result {
    let players = if dialect == Dialect::Uci { ["w", "b"] } else { ["p1", "p2"] };
    f.write_str(name)?;
    go.unknown.iter().try_for_each(|word| write!(f, " {word}"))?;
    if go.ponder {
        write!(f, " ponder")?;
    }
    for (name, values) in [("time", go.times), ("inc", go.increments)] {
        for (player, value) in players.into_iter().zip(values) {
            value.map_or(Ok(()), |value| write!(f, " {player}{name} {value}"))?;
        }
    }
    let names = ["movestogo", "depth", "nodes", "mate", "movetime"];
    for (name, value) in
        names.into_iter().zip([go.movestogo, go.depth, go.nodes, go.mate, go.movetime])
    {
        value.map_or(Ok(()), |value| write!(f, " {name} {value}"))?;
    }
    if go.infinite {
        write!(f, " infinite")?;
    }
    if go.searchmoves.is_empty() {
        Ok(())
    } else {
        write!(f, " searchmoves {}", go.searchmoves.join(" "))
    }
}
