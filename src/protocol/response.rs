//! What an engine says.

use std::fmt;
use std::time::Duration;

use quatre_platform::text::printable;
use quatre_solver::Source;

use super::command::Dialect;
use quatre_engine::{Chances, Value};

/// The cost of a search so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub nodes: u64,
    pub time: Duration,
}

/// One line of a search's report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Info {
    pub dialect: Dialect,
    pub depth: usize,
    /// Its place among several lines, from 1.
    pub place: Option<usize>,
    pub value: Value,
    pub chances: Option<Chances>,
    pub effort: Effort,
    pub moves: Vec<String>,
}

/// One or more lines from the engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    /// `readyok`.
    ReadyOk,
    /// `bestmove`, with the move as spelled, if there is one.
    BestMove(Option<String>),
    /// A search's finding.
    Info(Info),
    /// How far a solve has come.
    Progress(Effort, String),
    /// What gave an answer, other than a search.
    Source(Source),
    /// `info string`.
    Note(String),
    /// `info string error:`.
    Error(String),
    /// Anything else, as it stands.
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
