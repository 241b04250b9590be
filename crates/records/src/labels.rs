//! Writes labels (the scores of positions) as text, CSV and JSON Lines. docs/notations.md describes the fields.

use std::io::{self, Write};

use quatre_board::notation::fen;
use quatre_board::{Game, Notation, Outcome, Size};
use quatre_engine::{Label, Request};
use quatre_platform::text::write_csv;
use quatre_solver::{Bounds, Goal};
use serde_json::Value;

/// A format for writing positions with their scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LabelFormat {
    /// A line with the position and its score, or with the score of each column.
    Text,
    /// A CSV table with the position, the score, the outcome, the plies to the end and the best moves.
    Csv,
    /// One JSON object per line, with the position, the score, the outcome, the plies to the end and the best moves.
    Jsonl,
    /// The output of Pascal Pons's solver: the moves, then either the score, nodes and microseconds, or each column's score.
    Pons,
}

/// A writer that prints one line for each position and its scores, in a [`LabelFormat`].
///
/// ```
/// use quatre::records::{LabelFormat, LabelWriter};
/// use quatre::{Budget, Game, Notation, Request, Solver};
///
/// let (game, mut out): (Game, _) = ("4455".parse()?, Vec::new());
/// let mut writer = LabelWriter::new(LabelFormat::Csv, Request::default(), game.size(), Notation::FromOne);
/// let label = Solver::new().label(&game.position(), writer.request(), &Budget::new());
/// writer.write(&game, &label, &[], &mut out)?;
/// assert_eq!(out, b"position,score,outcome,winner,plies_to_end,best_moves\n4455,18,win,red,3,3 6\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct LabelWriter {
    format: LabelFormat,
    request: Request,
    size: Size,
    notation: Notation,
    /// Whether every row has the score's bounds, `lower` and `upper`, as is needed when a limit may stop a search early.
    pub has_bounds: bool,
    /// Whether a table has an `error` column, and a record that cannot be read gets a row of its own.
    pub has_errors: bool,
    /// Whether every row repeats its position as a `fen` (first flag), and as a `diagram` (second flag).
    pub has_forms: [bool; 2],
    /// Whether a CSV table ends with a column `fen`, after the fields that it passes through. A spreadsheet may round the moves
    /// as a number, but leaves a FEN as it is.
    pub ends_with_fen: bool,
    /// Whether the score columns of a table are named after their moves (`move_0`, `move_a`) instead of `column_1` and so on.
    /// This is the default when moves count from 0, since `column_1` would then not be the move 1.
    pub names_moves: bool,
    /// The names of the input's fields that a CSV table passes through. They are set when the header is written.
    others: Option<Vec<String>>,
}

const NAMES: [&str; 6] = ["position", "score", "outcome", "winner", "plies_to_end", "best_moves"];
/// The score that Pascal Pons's solver prints for a full column.
const PONS_FULL: &str = "-1000";

impl LabelWriter {
    /// Creates a writer for the scores that `request` asks for. A table's header is for a board of `size`, and a position of any
    /// other size is written as a FEN.
    pub fn new(
        format: LabelFormat,
        request: Request,
        size: Size,
        notation: Notation,
    ) -> LabelWriter {
        let request = request.best_moves(matches!(format, LabelFormat::Csv | LabelFormat::Jsonl));
        LabelWriter {
            format,
            request,
            size,
            notation,
            has_bounds: false,
            has_errors: false,
            has_forms: [false; 2],
            ends_with_fen: false,
            names_moves: notation == Notation::FromZero,
            others: None,
        }
    }

    /// Returns the request to solve each position with, so that its label has everything that this writer prints.
    pub fn request(&self) -> Request {
        self.request
    }

    /// Returns the reason why `game` cannot be labelled, if there is one: the game is over, or its board does not fit the table.
    pub fn objection(&self, game: &Game) -> Option<String> {
        let (position, width) = (game.position(), game.size().width());
        if let Some(outcome) = position.outcome() {
            return Some(format!("the game is over: {outcome} on move {}", position.plies()));
        }
        let is_misfit =
            self.request.columns && self.format == LabelFormat::Csv && width != self.size.width();
        is_misfit.then(|| format!("a board of {width} columns does not fit this table: say --size"))
    }

    /// Writes a CSV table's header, unless it has been written. The header includes the names of the input's other `fields`, and
    /// later rows keep only the fields with those names.
    pub fn begin(&mut self, fields: &[(String, Value)], mut out: &mut dyn Write) -> io::Result<()> {
        if self.format != LabelFormat::Csv || self.others.is_some() {
            return Ok(());
        }
        let own = self.names();
        let others = fields.iter().map(|(name, _)| output_name(name, &own)).collect::<Vec<_>>();
        self.others = Some(fields.iter().map(|(name, _)| name.clone()).collect());
        let fen = self.ends_with_fen.then(|| "fen".to_owned());
        write_csv(own.into_iter().chain(others).chain(fen), &mut out)
    }

    /// Writes the line for `game` and its `label`. CSV and JSON Lines also pass through the other `fields` of the input's record.
    pub fn write(
        &mut self,
        game: &Game,
        label: &Label,
        fields: &[(String, Value)],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let name = if game.size() == self.size {
            game.write(self.notation)
        } else {
            fen::write_whole(&game.position())
        };
        let scores = if self.request.columns { &label.columns[..] } else { &[Some(label.bounds)] };
        let moves = name.trim_start_matches("startpos");
        match self.format {
            LabelFormat::Text => {
                self.write_scores(&name, scores, "-", out).and_then(|()| writeln!(out))
            }
            LabelFormat::Pons => {
                self.write_scores(moves, scores, PONS_FULL, out)?;
                match self.request.columns {
                    true => writeln!(out),
                    false => writeln!(out, " {} {}", label.nodes, label.time.as_micros()),
                }
            }
            LabelFormat::Csv | LabelFormat::Jsonl => {
                self.write_row(self.row(name, game, label), fields, out)
            }
        }
    }

    fn write_scores(
        &self,
        name: &str,
        scores: &[Option<Bounds>],
        full: &str,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        out.write_all(name.as_bytes())?;
        scores.iter().try_for_each(|bounds| match bounds {
            Some(bounds) => write!(out, " {}", self.word(*bounds)),
            None => write!(out, " {full}"),
        })
    }

    /// Writes a placeholder for a record that could not be read, if the output's rows must stay in line with the input's.
    pub fn write_error(
        &mut self,
        cause: &str,
        fields: &[(String, Value)],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match self.format {
            LabelFormat::Pons => writeln!(out),
            LabelFormat::Csv | LabelFormat::Jsonl if self.has_errors => {
                self.write_row(vec![("error".to_owned(), cause.into())], fields, out)
            }
            _ => Ok(()),
        }
    }

    /// Returns the score, or its sign if only the result was asked for. Returns `None` if `bounds` do not settle that number.
    fn number(&self, bounds: Bounds) -> Option<i32> {
        match self.request.goal {
            Goal::Exact => bounds.exact().map(|score| score.value()),
            Goal::Result => bounds.sign(),
        }
    }

    fn word(&self, bounds: Bounds) -> String {
        self.number(bounds).map_or_else(|| bounds.to_string(), |number| number.to_string())
    }

    /// Returns the names of the CSV columns that quatre fills in, without the fields passed through from the input.
    fn names(&self) -> Vec<String> {
        let mut names = NAMES.map(str::to_owned).to_vec();
        for column in self.size.columns().filter(|_| self.request.columns) {
            names.push(match self.names_moves {
                true => format!("move_{}", self.notation.label(column)),
                false => format!("column_{column}"),
            });
        }
        let optional = [
            ("fen", self.has_forms[0]),
            ("diagram", self.has_forms[1]),
            ("lower", self.has_bounds),
            ("upper", self.has_bounds),
            ("error", self.has_errors),
        ];
        names.extend(optional.into_iter().filter(|name| name.1).map(|name| name.0.to_owned()));
        names
    }

    fn row(&self, name: String, game: &Game, label: &Label) -> Vec<(String, Value)> {
        let (position, bounds) = (game.position(), label.bounds);
        let winner = match bounds.sign().map(|_| bounds.lower.outcome(&position)) {
            Some(Outcome::Win(player)) => Some(player.to_string()),
            _ => None,
        };
        let exact = bounds.exact().filter(|_| self.request.goal == Goal::Exact);
        let values = [
            name.into(),
            self.number(bounds).into(),
            bounds.sign().map(|sign| ["loss", "draw", "win"][(sign + 1) as usize]).into(),
            winner.into(),
            exact.map(|score| score.plies_to_end(&position)).into(),
            label.best_moves.iter().map(|&column| self.notation.spell(&position, column)).collect(),
        ];
        let mut row: Vec<(String, Value)> =
            NAMES.map(str::to_owned).into_iter().zip(values).collect();
        let has_bounds = self.has_bounds || !label.is_complete;
        let columns = || label.columns.iter().copied();
        let mut add = |name: &str, value: Value| row.push((name.to_owned(), value));
        if self.request.columns && self.format == LabelFormat::Csv {
            for (name, bounds) in self.names()[NAMES.len()..].iter().zip(columns()) {
                add(name, bounds.map(|bounds| self.word(bounds)).into());
            }
        } else if self.request.columns {
            add("columns", columns().map(|bounds| self.number(bounds?)).collect());
        }
        if self.has_forms[0] || self.ends_with_fen && self.format == LabelFormat::Csv {
            add("fen", fen::write_whole(&position).into());
        }
        if self.has_forms[1] {
            add("diagram", position.diagram(self.notation).trim_end().into());
        }
        if has_bounds {
            add("lower", bounds.lower.value().into());
            add("upper", bounds.upper.value().into());
        }
        if has_bounds && self.request.columns {
            let pair = |bounds: Bounds| vec![bounds.lower.value(), bounds.upper.value()];
            add("column_bounds", columns().map(|bounds| bounds.map(pair)).collect());
        }
        row
    }

    fn write_row(
        &mut self,
        row: Vec<(String, Value)>,
        fields: &[(String, Value)],
        mut out: &mut dyn Write,
    ) -> io::Result<()> {
        self.begin(fields, out)?;
        let Some(names) = &self.others else {
            let more = ["columns", "lower", "upper", "column_bounds", "error"];
            let own: Vec<String> = NAMES.into_iter().chain(more).map(str::to_owned).collect();
            let others =
                fields.iter().map(|(name, value)| (output_name(name, &own), value.clone()));
            let pair = |(name, value): (String, Value)| format!("{}:{value}", Value::from(name));
            let pairs: Vec<String> = row.into_iter().chain(others).map(pair).collect();
            return writeln!(out, "{{{}}}", pairs.join(","));
        };
        let own_cell = |name: String| {
            let field = row.iter().find(|field| field.0 == name);
            field.map_or(String::new(), |field| cell(&field.1, true))
        };
        let own = self.names().into_iter().map(own_cell);
        let fen = self.ends_with_fen.then(|| own_cell("fen".to_owned()));
        let mut unused: Vec<_> = fields.iter().collect();
        let others = names.iter().map(|name| {
            let at = unused.iter().position(|field| field.0 == *name);
            at.map_or(String::new(), |at| cell(&unused.remove(at).1, false))
        });
        write_csv(own.chain(others).chain(fen), &mut out)
    }
}

/// Returns the name under which an input field is copied to the output. It gets the prefix `input_` if it clashes with one of
/// quatre's `own` columns, or with a name such as `moves` that marks a column of positions.
fn output_name(name: &str, own: &[String]) -> String {
    let mut taken = own.iter().map(String::as_str).chain(super::reading::NAMES);
    let is_taken = taken.any(|taken| taken.eq_ignore_ascii_case(name));
    if is_taken { format!("input_{name}") } else { name.to_owned() }
}

/// Writes a value as a CSV cell. A list that quatre made (`is_own`) has spaces between its items, and any other stays JSON.
fn cell(value: &Value, is_own: bool) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) if is_own => {
            items.iter().map(|item| cell(item, true)).collect::<Vec<_>>().join(" ")
        }
        other => other.to_string(),
    }
}
