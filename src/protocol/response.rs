//! The lines that the engine sends to the host.

use std::fmt;
use std::time::Duration;

use quatre_engine::{Chances, Value};
use quatre_platform::text::printable;
use quatre_solver::Source;

use super::command::Dialect;

/// The nodes and the time that a search has used so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub nodes: u64,
    pub time: Duration,
}

/// The contents of one `info` line of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Info {
    pub dialect: Dialect,
    pub depth: usize,
    /// The `multipv` rank, from 1, if several lines are reported.
    pub place: Option<usize>,
    pub value: Value,
    pub chances: Option<Chances>,
    pub effort: Effort,
    pub moves: Vec<String>,
}

/// One or more lines from the engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    ReadyOk,
    /// `bestmove` with a move, or `bestmove (none)`.
    BestMove(Option<String>),
    Info(Info),
    /// An `info` line that shows how far `solve`, `analyze` or `perft` has come.
    Progress(Effort, String),
    /// An `info string` that says where an answer came from, such as the book.
    Source(Source),
    /// An `info string` with any text.
    Note(String),
    /// An `info string error:` with the cause.
    Error(String),
    /// Text that is printed unchanged.
    Text(String),
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Some hosts refuse a count of zero.
        let nodes = self.nodes.max(1);
        let rate = u128::from(nodes) * 1_000_000 / self.time.as_micros().max(1);
        write!(f, "nodes {nodes} nps {rate} time {}", self.time.as_millis())
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "info depth {}", self.depth)?;
        self.place.map_or(Ok(()), |place| write!(f, " multipv {place}"))?;
        let length =
            |plies: usize| if self.dialect == Dialect::Ugi { plies } else { plies.div_ceil(2) };
        match self.value {
            Value::Points(points) => write!(f, " score cp {points}"),
            Value::Draw => write!(f, " score cp 0"),
            Value::Win(plies) => write!(f, " score mate {}", length(plies)),
            Value::Loss(plies) => write!(f, " score mate -{}", length(plies)),
            Value::WinWithin(plies) => write!(f, " score mate {} lowerbound", length(plies)),
            Value::LossWithin(plies) => write!(f, " score mate -{} upperbound", length(plies)),
        }?;
        if let Some(Chances { win, draw, loss }) = self.chances {
            write!(f, " wdl {win} {draw} {loss}")?;
        }
        write!(f, " {} pv {}", self.effort, self.moves.join(" "))
    }
}

impl fmt::Display for Response {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Response::ReadyOk => f.write_str("readyok"),
            Response::BestMove(word) => {
                write!(f, "bestmove {}", word.as_deref().unwrap_or("(none)"))
            }
            Response::Info(info) => info.fmt(f),
            Response::Progress(effort, text) => write!(f, "info {effort} string {text}"),
            Response::Source(source) => write!(f, "info string from {source}"),
            Response::Note(text) => write!(f, "info string {}", printable(text)),
            Response::Error(cause) => write!(f, "info string error: {}", printable(cause)),
            Response::Text(text) => f.write_str(text.trim_end()),
        }
    }
}
