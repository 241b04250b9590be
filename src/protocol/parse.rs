//! Parses a line from the host into a command.

use quatre_platform::text::{TextError, quoted};

use super::command::{Command, Dialect, Go, Query};

/// The kind of command that failed, for those commands whose failure needs more than an error message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// `position` or `moves` failed, so the old position must be forgotten.
    Position,
    /// `go` failed, and the host still waits for a `bestmove` line.
    Go,
    /// `query` failed, and the host still waits for a `response` line.
    Query,
}

impl Intent {
    /// Tells from its first word which command an unparsable line was meant to be, if its failure needs more than a message.
    fn of_line(line: &str) -> Option<Intent> {
        match keyword(around_command(line).1).0.as_str() {
            "position" | "moves" => Some(Intent::Position),
            "go" => Some(Intent::Go),
            "query" => Some(Intent::Query),
            _ => None,
        }
    }

    /// Returns the kind of `command`, if a failure to execute it needs more than an error message.
    pub fn of_command(command: &Command) -> Option<Intent> {
        match command {
            Command::Position(..) | Command::Moves(_) => Some(Intent::Position),
            Command::Go(_) => Some(Intent::Go),
            Command::Query(_) => Some(Intent::Query),
            _ => None,
        }
    }
}

/// The error of a line that could not be parsed or executed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub intent: Option<Intent>,
    pub cause: String,
}

impl From<TextError> for Refusal {
    fn from(error: TextError) -> Refusal {
        Refusal { intent: Intent::of_line(error.text()), cause: error.to_string() }
    }
}

/// Returns the first word of `text` in lower case, and the text after that word.
fn keyword(text: &str) -> (String, &str) {
    let text = text.trim_start();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_ascii_lowercase(), rest.trim_start())
}

/// Splits `text` at the word `mark`, in any letter case. If the word is missing, the second part is empty.
fn around<'a>(text: &'a str, mark: &str) -> (&'a str, &'a str) {
    let mut rest = text;
    while !rest.is_empty() && keyword(rest).0 != mark {
        rest = keyword(rest).1;
    }
    (text[..text.len() - rest.len()].trim_end(), keyword(rest).1)
}

/// The first words of the commands.
const NAMES: &str = "setoption position moves undo go perft query eval explain plan review uci ugi ucinewgame uginewgame isready \
    stop ponderhit quit help d solve analyze analyse debug";

/// Splits a line before its first word that names a command. UCI says that unknown words before that are skipped.
fn around_command(line: &str) -> (&str, &str) {
    let mut rest = line.trim_start();
    // In the middle of a line, `d` is more likely a column.
    let is_name = |word: String, is_first| {
        NAMES.split(' ').any(|name| name == word && (is_first || name != "d"))
    };
    while !rest.is_empty() && !is_name(keyword(rest).0, rest.len() == line.trim_start().len()) {
        rest = keyword(rest).1;
    }
    (line[..line.len() - rest.len()].trim(), rest)
}

/// Parses a line. Returns `None` for a blank line, a comment or `debug`.
pub fn parse(line: &str) -> Result<Option<Command>, Refusal> {
    let (before, known) = around_command(line.trim());
    let (name, rest) = keyword(known);
    if line.trim().is_empty() || before.starts_with('#') || name == "debug" {
        return Ok(None);
    }
    let found = match name.as_str() {
        "" => Err(format!("unknown command {}; try help", quoted(&keyword(before).0))),
        name => command(name, rest),
    };
    let (command, after) =
        found.map_err(|cause| Refusal { intent: Intent::of_line(line), cause })?;
    Ok(Some(match [before, after].join(" ").trim() {
        "" => command,
        words => Command::Skipping(
            format!("{name} skips {}, which it does not know", quoted(words)),
            Box::new(command),
        ),
    }))
}

/// Parses the command `name`, and returns it with the words of `rest` that it has no use for.
fn command<'a>(name: &str, rest: &'a str) -> Result<(Command, &'a str), String> {
    let bare = match name {
        "uci" => Command::Hello(Dialect::Uci),
        "ugi" => Command::Hello(Dialect::Ugi),
        "ucinewgame" | "uginewgame" => Command::NewGame,
        "isready" => Command::IsReady,
        "stop" => Command::Stop,
        "ponderhit" => Command::PonderHit,
        "quit" => Command::Quit,
        "help" => Command::Help,
        "d" => Command::Show,
        _ => return with_arguments(name, rest).map(|command| (command, "")),
    };
    Ok((bare, rest))
}

fn with_arguments(name: &str, rest: &str) -> Result<Command, String> {
    let words = rest.to_ascii_lowercase();
    match (name, &words.split_whitespace().collect::<Vec<_>>()[..]) {
        ("setoption", _) => set_option(rest),
        ("position", _) => position(rest),
        ("moves", _) => Ok(Command::Moves(rest.to_owned())),
        ("undo", []) => Ok(Command::Undo(1)),
        ("undo", _) => count(name, rest).map(Command::Undo),
        ("go", _) => go(rest).map(Command::Go),
        ("perft", _) => count(name, rest).map(Command::Perft),
        ("query", _) => query(rest),
        ("eval", []) => Ok(Command::Eval(false)),
        ("eval", ["detail"]) => Ok(Command::Eval(true)),
        ("eval", ["detail", "cells"]) => Ok(Command::EvalCells),
        ("explain", _) => explain(rest),
        ("plan", [] | ["json"]) => Ok(Command::Plan(!rest.is_empty())),
        ("plan", _) => Err(format!("{} cannot follow plan, which takes only json", quoted(rest))),
        ("review", [] | ["json"]) => Ok(Command::Review(None, !rest.is_empty())),
        (
            "review",
            words @ (["nodes", nodes] | ["nodes", nodes, "json"] | ["json", "nodes", nodes]),
        ) => Ok(Command::Review(Some(count("nodes", nodes)?), words.len() > 2)),
        ("review", _) => {
            Err(format!("{} cannot follow review, which takes nodes N and json", quoted(rest)))
        }
        ("solve", _) => solver_limits(name, rest).map(Command::Solve),
        ("analyze" | "analyse", _) => solver_limits(name, rest).map(Command::Analyze),
        _ => Err(format!("{} cannot follow {name}", quoted(rest))),
    }
}

fn set_option(text: &str) -> Result<Command, String> {
    let (first, rest) = keyword(text);
    match around(rest, "value") {
        (name, value) if first == "name" && !name.is_empty() => {
            Ok(Command::SetOption(name.to_owned(), value.to_owned()))
        }
        _ => Err("expected setoption name NAME value VALUE".to_owned()),
    }
}

fn position(text: &str) -> Result<Command, String> {
    let (start, moves) = around(text, "moves");
    match keyword(start) {
        (first, "") if first == "startpos" || (first.is_empty() && !text.is_empty()) => {
            Ok(Command::Position(None, moves.to_owned()))
        }
        (first, fen) if first == "fen" && !fen.is_empty() => {
            Ok(Command::Position(Some(fen.to_owned()), moves.to_owned()))
        }
        _ => {
            Err("expected position moves MOVES, startpos [moves ...] or fen FEN [moves ...]"
                .to_owned())
        }
    }
}

fn explain(text: &str) -> Result<Command, String> {
    let (json, moves): (Vec<&str>, _) =
        text.split_whitespace().partition(|word| word.eq_ignore_ascii_case("json"));
    match moves[..] {
        [] | [_] => {
            Ok(Command::Explain(moves.first().map(|&word| word.to_owned()), !json.is_empty()))
        }
        _ => Err(format!("{} cannot follow explain, which takes one move and json", quoted(text))),
    }
}

fn query(text: &str) -> Result<Command, String> {
    match text.to_ascii_lowercase().as_str() {
        "p1turn" => Ok(Command::Query(Query::RedToMove)),
        "gameover" => Ok(Command::Query(Query::GameOver)),
        "result" => Ok(Command::Query(Query::Result)),
        "legal" => Ok(Command::Query(Query::Legal)),
        "fen" => Ok(Command::Query(Query::Fen)),
        "moves" => Ok(Command::Query(Query::Moves)),
        "line" => Ok(Command::Query(Query::Line)),
        _ => Err(format!(
            "a query is p1turn, gameover, result, legal, fen, moves or line, not {}",
            quoted(text)
        )),
    }
}

/// Parses a whole number, which may be negative. An error message calls it `name`.
pub(super) fn integer(name: &str, text: &str) -> Result<i64, String> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    text.parse().map_err(|_| match digits.bytes().all(|b| b.is_ascii_digit()) {
        _ if text.is_empty() => format!("{name} needs a number"),
        true if !digits.is_empty() => format!("{name} {} is too large", quoted(text)),
        _ => format!("{name} needs a whole number, not {}", quoted(text)),
    })
}

fn count(name: &str, text: &str) -> Result<u64, String> {
    u64::try_from(integer(name, text)?).map_err(|_| format!("{name} cannot be negative"))
}

/// Returns the field of `go` that the keyword `name` sets, and whether that field is a time.
fn field<'a>(go: &'a mut Go, name: &str) -> Option<(&'a mut Option<u64>, bool)> {
    Some(match name {
        "depth" => (&mut go.depth, false),
        "nodes" => (&mut go.nodes, false),
        "mate" => (&mut go.mate, false),
        "movestogo" => (&mut go.movestogo, false),
        "movetime" => (&mut go.movetime, true),
        "wtime" | "p1time" => (&mut go.times[0], true),
        "btime" | "p2time" => (&mut go.times[1], true),
        "winc" | "p1inc" => (&mut go.increments[0], true),
        "binc" | "p2inc" => (&mut go.increments[1], true),
        _ => return None,
    })
}

fn solver_limits(name: &str, text: &str) -> Result<Box<Go>, String> {
    match go(text)? {
        go if *go == (Go { movetime: go.movetime, nodes: go.nodes, ..Go::default() }) => Ok(go),
        _ => Err(format!("{} cannot follow {name}, which takes movetime and nodes", quoted(text))),
    }
}

/// Tells whether `text` begins with two letters, which no move does in any notation.
fn is_word(text: &str) -> bool {
    text.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2
}

fn go(mut text: &str) -> Result<Box<Go>, String> {
    let (mut go, mut in_moves, mut has_moves) = (Go::default(), false, false);
    while !text.is_empty() {
        let name;
        (name, text) = keyword(text);
        if let Some((field, is_time)) = field(&mut go, &name) {
            let value;
            (value, text) = keyword(text);
            // A clock that has run out is sent as a negative time.
            *field = Some(if is_time {
                integer(&name, &value)?.max(0) as u64
            } else {
                count(&name, &value)?
            });
            in_moves = false;
        } else if name == "infinite" {
            (go.infinite, in_moves) = (true, false);
        } else if name == "ponder" {
            (go.ponder, in_moves) = (true, false);
        } else if name == "searchmoves" {
            (in_moves, has_moves) = (true, true);
        } else if in_moves && (go.searchmoves.is_empty() || !is_word(&name)) {
            go.searchmoves.push(name);
        } else {
            go.unknown.push(name);
            in_moves = false;
        }
    }
    if has_moves && go.searchmoves.is_empty() {
        return Err("searchmoves needs a move".to_owned());
    }
    Ok(Box::new(go))
}
