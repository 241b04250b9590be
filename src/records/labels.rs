//! Labels as text, CSV and JSON Lines. docs/notations.md describes the fields.

use std::io::{self, Write};

use serde::Serialize;

use crate::board::{Game, Notation, Outcome, Size};
use crate::scoring::{Label, Request};
use crate::search::{Bounds, Goal};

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
}

/// Writes a line for each label.
///
/// ```
/// use quatre::records::{LabelFormat, LabelWriter};
/// use quatre::{Budget, Game, Notation, Request, Solver};
///
/// let (game, mut out): (Game, _) = ("4455".parse()?, Vec::new());
/// let writer = LabelWriter::new(LabelFormat::Csv, Request::default(), game.size(), Notation::FromOne);
/// let label = Solver::new().label(&game.position(), writer.request(), &Budget::new());
/// writer.write(&game, &label, &mut out)?;
/// assert_eq!(out, b"4455,18,win,red,3,3 6\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LabelWriter {
    format: LabelFormat,
    request: Request,
    size: Size,
    notation: Notation,
}

#[derive(Serialize)]
struct Row {
    position: String,
    score: Option<i32>,
    /// For the mover.
    outcome: Option<&'static str>,
    winner: Option<String>,
    plies_to_end: Option<usize>,
    best_moves: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<Vec<Option<i32>>>,
}

impl LabelWriter {
    /// A writer of what `request` asks for. `size` is the board of the header; a position on any
    /// other is written as a FEN.
    pub fn new(
        format: LabelFormat,
        request: Request,
        size: Size,
        notation: Notation,
    ) -> LabelWriter {
        LabelWriter {
            format,
            request: request.best_moves(format != LabelFormat::Text),
            size,
            notation,
        }
    }

    /// What its labels must answer.
    pub fn request(&self) -> Request {
        self.request
    }

    /// Why `game` gets no line, if there is a reason.
    pub fn objection(&self, game: &Game) -> Option<String> {
        let (position, width) = (game.position(), game.size().width());
        if let Some(outcome) = position.outcome() {
            return Some(format!("the game is over: {outcome} on move {}", position.plies()));
        }
        let is_misfit =
            self.request.columns && self.format == LabelFormat::Csv && width != self.size.width();
        is_misfit.then(|| format!("a board of {width} columns does not fit this table: say --size"))
    }

    /// Writes what comes before the first label.
    pub fn write_header(&self, out: &mut impl Write) -> io::Result<()> {
        let names = ["position", "score", "outcome", "winner", "plies_to_end", "best_moves"]
            .map(str::to_owned);
        let columns =
            (1..=self.size.width()).filter(|_| self.request.columns).map(|n| format!("column_{n}"));
        if self.format == LabelFormat::Csv {
            write_csv(names.into_iter().chain(columns), out)
        } else {
            Ok(())
        }
    }

    /// Writes the line of `game`.
    pub fn write(&self, game: &Game, label: &Label, out: &mut impl Write) -> io::Result<()> {
        let name = if game.size() == self.size {
            game.write(self.notation)
        } else {
            game.position().fen()
        };
        match self.format {
            LabelFormat::Text => {
                let word = |bounds: &Option<Bounds>| match bounds
                    .map(|bounds| (self.number(bounds), bounds))
                {
                    Some((Some(number), _)) => number.to_string(),
                    Some((None, bounds)) => bounds.to_string(),
                    None => "-".to_owned(),
                };
                let scores =
                    if self.request.columns { &label.columns[..] } else { &[Some(label.bounds)] };
                writeln!(out, "{name} {}", scores.iter().map(word).collect::<Vec<_>>().join(" "))
            }
            LabelFormat::Csv => write_csv(self.row(name, game, label).fields(), out),
            LabelFormat::Jsonl => {
                writeln!(out, "{}", serde_json::to_string(&self.row(name, game, label))?)
            }
        }
    }

    /// The score, or its sign where only the result is asked for, once it is known.
    fn number(&self, bounds: Bounds) -> Option<i32> {
        match self.request.goal {
            Goal::Exact => bounds.exact().map(|score| score.value()),
            Goal::Result => bounds.sign(),
        }
    }

    fn row(&self, name: String, game: &Game, label: &Label) -> Row {
        let (position, bounds) = (game.position(), label.bounds);
        let score = bounds.exact().filter(|_| self.request.goal == Goal::Exact);
        let columns = label.columns.iter().map(|bounds| self.number((*bounds)?));
        Row {
            position: name,
            score: self.number(bounds),
            outcome: bounds.sign().map(|sign| ["loss", "draw", "win"][(sign + 1) as usize]),
            winner: match bounds.sign().map(|_| bounds.lower.outcome(&position)) {
                Some(Outcome::Win(player)) => Some(player.to_string()),
                _ => None,
            },
            plies_to_end: score.map(|score| score.plies_to_end(&position)),
            best_moves: label
                .best_moves
                .iter()
                .map(|&column| self.notation.spell(&position, column))
                .collect(),
            columns: self.request.columns.then(|| columns.collect()),
        }
    }
}

impl Row {
    fn fields(self) -> impl Iterator<Item = String> {
        fn text(value: Option<impl ToString>) -> String {
            value.map_or(String::new(), |value| value.to_string())
        }
        let Row { position, score, outcome, winner, plies_to_end, best_moves, columns } = self;
        let fields = [
            position,
            text(score),
            text(outcome),
            text(winner),
            text(plies_to_end),
            best_moves.join(" "),
        ];
        fields.into_iter().chain(columns.into_iter().flatten().map(text))
    }
}

fn write_csv(fields: impl Iterator<Item = String>, out: &mut impl Write) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(fields)?;
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}
