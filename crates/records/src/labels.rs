//! Labels as text, CSV and JSON Lines. docs/notations.md describes the fields.

use std::io::{self, Write};

use quatre_board::{Game, Notation, Outcome, Size};
use quatre_platform::text::write_csv;
use quatre_solver::{Bounds, Goal};
use serde_json::{Value, json};

use quatre_engine::{Label, Request};

/// How labels are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LabelFormat {
    /// The position and its score, or its columns' scores.
    Text,
    /// A table that adds the outcome, the plies to the end and the best moves.
    Csv,
    /// The same as one JSON object a line.
    Jsonl,
    /// As Pons's solver prints: moves, score, nodes and microseconds, or moves and columns.
    Pons,
}

/// Writes a line for each label.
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
    /// Whether every row has `lower` and `upper`, for searches that may be cut.
    pub has_bounds: bool,
    /// Whether every row has `error`, and a bad record gets a row.
    pub has_errors: bool,
    /// Whether every row has its position again as `fen`, and drawn as `diagram`.
    pub has_forms: [bool; 2],
    /// Whether a table's columns are named after their moves, as `move_0` or `move_a`, rather than
    /// `column_1` and so on from the left. They are where moves count from 0, since `column_1` is not the move 1 there.
    pub names_moves: bool,
    /// The names of a table's other fields, once its header is written.
    others: Option<Vec<String>>,
}

const NAMES: [&str; 6] = ["position", "score", "outcome", "winner", "plies_to_end", "best_moves"];
/// What Pons's solver prints for a full column.
const PONS_FULL: &str = "-1000";

impl LabelWriter {
    /// A writer of what `request` asks for. `size` is the board of the header; a position on any
    /// other is written as a FEN.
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
            names_moves: notation == Notation::FromZero,
            others: None,
        }
    }

    /// What its labels must answer.
    pub fn request(&self) -> Request {
        self.request
    }

    /// Why `game` gets no label, if there is a reason.
    pub fn objection(&self, game: &Game) -> Option<String> {
        let (position, width) = (game.position(), game.size().width());
        if let Some(outcome) = position.outcome() {
            return Some(format!("the game is over: {outcome} on move {}", position.plies()));
        }
        let is_misfit =
            self.request.columns && self.format == LabelFormat::Csv && width != self.size.width();
        is_misfit.then(|| format!("a board of {width} columns does not fit this table: say --size"))
    }

    /// Writes a table's header, unless that has been done. It has the names of these other `fields`,
    /// and later rows keep only those.
    pub fn begin(&mut self, fields: &[(String, Value)], out: &mut impl Write) -> io::Result<()> {
        if self.format != LabelFormat::Csv || self.others.is_some() {
            return Ok(());
        }
        let own = self.names();
        let others = fields.iter().map(|(name, _)| apart(name, &own)).collect::<Vec<_>>();
        self.others = Some(fields.iter().map(|(name, _)| name.clone()).collect());
        write_csv(own.into_iter().chain(others), out)
    }

    /// Writes the line of `game`, with the other `fields` of its record.
    pub fn write(
        &mut self,
        game: &Game,
        label: &Label,
        fields: &[(String, Value)],
        out: &mut impl Write,
    ) -> io::Result<()> {
        let name = if game.size() == self.size {
            game.write(self.notation)
        } else {
            quatre_board::notation::fen::write_whole(&game.position())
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
        out: &mut impl Write,
    ) -> io::Result<()> {
        out.write_all(name.as_bytes())?;
        scores.iter().try_for_each(|bounds| match bounds {
            Some(bounds) => write!(out, " {}", self.word(*bounds)),
            None => write!(out, " {full}"),
        })
    }

    /// Writes what stands for a bad record, where rows must stay in line with the input's.
    pub fn write_error(
        &mut self,
        cause: &str,
        fields: &[(String, Value)],
        out: &mut impl Write,
    ) -> io::Result<()> {
        match self.format {
            LabelFormat::Pons => writeln!(out),
            LabelFormat::Csv | LabelFormat::Jsonl if self.has_errors => {
                self.write_row(vec![("error".to_owned(), cause.into())], fields, out)
            }
            _ => Ok(()),
        }
    }

    /// The score, or its sign where only the result is asked for, once it is known.
    fn number(&self, bounds: Bounds) -> Option<i32> {
        match self.request.goal {
            Goal::Exact => bounds.exact().map(|score| score.value()),
            Goal::Result => bounds.sign(),
        }
    }

    fn word(&self, bounds: Bounds) -> String {
        self.number(bounds).map_or_else(|| bounds.to_string(), |number| number.to_string())
    }

    /// The names of a table's own columns.
    fn names(&self) -> Vec<String> {
        let columns = self.size.columns().filter(|_| self.request.columns).map(|column| match self
            .names_moves
        {
            true => format!("move_{}", self.notation.label(column)),
            false => format!("column_{column}"),
        });
        let last = [
            ("fen", self.has_forms[0]),
            ("diagram", self.has_forms[1]),
            ("lower", self.has_bounds),
            ("upper", self.has_bounds),
            ("error", self.has_errors),
        ];
        NAMES
            .map(str::to_owned)
            .into_iter()
            .chain(columns)
            .chain(last.into_iter().filter(|name| name.1).map(|name| name.0.to_owned()))
            .collect()
    }

    fn row(&self, name: String, game: &Game, label: &Label) -> Vec<(String, Value)> {
        let (position, bounds) = (game.position(), label.bounds);
        let winner = match bounds.sign().map(|_| bounds.lower.outcome(&position)) {
            Some(Outcome::Win(player)) => Some(player.to_string()),
            _ => None,
        };
        let values = [
            name.into(),
            self.number(bounds).into(),
            bounds.sign().map(|sign| ["loss", "draw", "win"][(sign + 1) as usize]).into(),
            winner.into(),
            bounds
                .exact()
                .filter(|_| self.request.goal == Goal::Exact)
                .map(|score| score.plies_to_end(&position))
                .into(),
            label.best_moves.iter().map(|&column| self.notation.spell(&position, column)).collect(),
        ];
        let mut row: Vec<(String, Value)> =
            NAMES.map(str::to_owned).into_iter().zip(values).collect();
        let has_bounds = self.has_bounds || !label.is_complete;
        let columns = || label.columns.iter().copied();
        if self.request.columns && self.format == LabelFormat::Csv {
            row.extend(
                self.names()
                    .split_off(NAMES.len())
                    .into_iter()
                    .zip(columns().map(|bounds| bounds.map(|bounds| self.word(bounds)).into())),
            );
        } else if self.request.columns {
            row.push((
                "columns".to_owned(),
                columns().map(|bounds| self.number(bounds?)).collect(),
            ));
        }
        row.extend(self.has_forms[0].then(|| {
            ("fen".to_owned(), quatre_board::notation::fen::write_whole(&position).into())
        }));
        row.extend(
            self.has_forms[1]
                .then(|| ("diagram".to_owned(), position.diagram(self.notation).trim_end().into())),
        );
        if has_bounds {
            row.extend(
                [("lower", bounds.lower), ("upper", bounds.upper)]
                    .map(|(name, score)| (name.to_owned(), score.value().into())),
            );
            let pairs =
                columns().map(|bounds| bounds.map(|b| json!([b.lower.value(), b.upper.value()])));
            row.extend(self.request.columns.then(|| ("column_bounds".to_owned(), pairs.collect())));
        }
        row
    }

    fn write_row(
        &mut self,
        row: Vec<(String, Value)>,
        fields: &[(String, Value)],
        out: &mut impl Write,
    ) -> io::Result<()> {
        self.begin(fields, out)?;
        let Some(names) = &self.others else {
            let own: Vec<String> = NAMES
                .iter()
                .chain(&["columns", "lower", "upper", "column_bounds", "error"])
                .map(|&name| name.to_owned())
                .collect();
            let others = fields.iter().map(|(name, value)| (apart(name, &own), value.clone()));
            let pairs = row
                .into_iter()
                .chain(others)
                .map(|(name, value)| format!("{}:{value}", Value::from(name)));
            return writeln!(out, "{{{}}}", pairs.collect::<Vec<_>>().join(","));
        };
        let mut unused: Vec<_> = fields.iter().collect();
        let own = self.names().into_iter().map(|name| {
            row.iter()
                .find(|field| field.0 == name)
                .map_or(String::new(), |field| cell(&field.1, true))
        });
        let mut take = |name: &String| {
            unused
                .iter()
                .position(|field| field.0 == *name)
                .map_or(String::new(), |at| cell(&unused.remove(at).1, false))
        };
        write_csv(own.chain(names.iter().map(&mut take)), out)
    }
}

/// The name of a kept field, which must not be one of quatre's `own`, nor any that names a position.
fn apart(name: &str, own: &[String]) -> String {
    let is_taken = own
        .iter()
        .map(String::as_str)
        .chain(super::reading::NAMES)
        .any(|taken| taken.eq_ignore_ascii_case(name));
    if is_taken { format!("input_{name}") } else { name.to_owned() }
}

/// A value in a table. One of quatre's own lists has spaces between its items.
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
