//! The host's side of the protocol: what the referee says, and the replies that it waits for.

use std::fmt;

use quatre_board::Position;

/// The variant of the protocol that an engine speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Uci,
    Ugi,
}

/// The limits of one move. Times are in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    pub movetime: Option<u64>,
    /// The time and the increment of red and of yellow.
    pub clocks: Option<[(u64, u64); 2]>,
    pub infinite: bool,
}

/// The state of the swap rule, by which the second player may take over the first stone in place of making a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap {
    /// The game has no swap rule.
    Off,
    /// The game has the swap rule, and nobody has swapped.
    Open,
    /// The second player has swapped, so the player who began now has the yellow stones.
    Taken,
}

impl Swap {
    /// The word that an engine sends in place of a move in order to swap.
    pub const WORD: &str = "swap";

    /// Tells whether the player to move in `position` may swap.
    pub fn is_offered(self, position: &Position) -> bool {
        self == Swap::Open && position.plies() == 1
    }
}

/// A line from an engine that the referee waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// `uciok` or `ugiok`, with which the engine ends the handshake.
    Ok(Dialect),
    ReadyOk,
    /// `bestmove`, with the move as the engine spelled it, or `None` for `(none)`.
    BestMove(Option<String>),
}

impl Go {
    /// Returns the `go` command with these limits.
    pub fn line(self, dialect: Dialect) -> String {
        let [a, b] = if dialect == Dialect::Uci { ["w", "b"] } else { ["p1", "p2"] };
        let mut line = "go".to_owned();
        if let Some([(t, i), (u, j)]) = self.clocks {
            line += &format!(" {a}time {t} {b}time {u} {a}inc {i} {b}inc {j}");
        }
        let limits = [("depth", self.depth), ("nodes", self.nodes), ("movetime", self.movetime)];
        line.extend(limits.iter().filter_map(|&(name, value)| Some(format!(" {name} {}", value?))));
        if self.infinite { line + " infinite" } else { line }
    }
}

impl Reply {
    /// Parses a line from an engine. Returns `None` for any line that the referee does not wait for, such as `info`.
    pub fn parse(line: &str) -> Option<Reply> {
        let mut words = line.split_whitespace();
        match words.next()?.to_ascii_lowercase().as_str() {
            "uciok" => Some(Reply::Ok(Dialect::Uci)),
            "ugiok" => Some(Reply::Ok(Dialect::Ugi)),
            "readyok" => Some(Reply::ReadyOk),
            "bestmove" => Some(Reply::BestMove(
                words.next().filter(|&word| word != "(none)").map(str::to_owned),
            )),
            _ => None,
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Dialect::Uci { "uci" } else { "ugi" })
    }
}
