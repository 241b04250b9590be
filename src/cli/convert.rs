//! `quatre convert`: rewrites positions and games in another form.

use std::io::{self, Write};

use anyhow::Result;
use quatre::Notation;
use quatre::records::Style;

use super::common::one_of;
use super::inputs::InputArgs;
use super::refusals::Refusals;

/// What `--format` asks for: a style, and a notation for the moves unless the input's is kept.
type Target = (Style, Option<Notation>);

const FORMATS: [(&str, Target); 15] = [
    ("moves", (Style::Moves, None)),
    ("1-7", (Style::Moves, Some(Notation::FromOne))),
    ("0-6", (Style::Moves, Some(Notation::FromZero))),
    ("a-g", (Style::Moves, Some(Notation::Letters))),
    ("cells", (Style::Moves, Some(Notation::Cells))),
    ("drops", (Style::Moves, Some(Notation::Drops))),
    ("fen", (Style::Fen, None)),
    ("fairy", (Style::Fairy, None)),
    ("grid", (Style::Grid, None)),
    ("diagram", (Style::Diagram, None)),
    ("uci", (Style::DataSet, None)),
    ("kaggle", (Style::Kaggle, None)),
    ("episode", (Style::Episode, None)),
    ("json", (Style::Json, None)),
    ("pgn", (Style::Pgn, None)),
];

/// Rewrite positions and games in another form
///
/// Given only a board, it finds an order of moves that leads to that board.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre convert --format fen 4453
  quatre convert --format 0-6 boards.txt
  quatre convert --format pgn games.jsonl")]
pub struct Args {
    #[command(flatten)]
    inputs: InputArgs,
    /// The form to write
    #[arg(long, visible_alias = "to", default_value = "moves", ignore_case = true, value_parser = one_of(&FORMATS))]
    format: Target,
}

impl Args {
    pub fn run(self) -> Result<bool> {
        let ((style, notation), reading) = (self.format, self.inputs.reading()?);
        let notation = notation.or(reading.notation).unwrap_or_default();
        let (mut out, mut refusals) = (io::stdout().lock(), Refusals::default());
        for (place, item) in self.inputs.items(reading) {
            let Some((game, notes)) = refusals.game(&place, item) else { continue };
            let Some(text) = style.write(&game, notes.about.as_deref(), notation) else {
                refusals.add(format_args!("{place}found no order of moves"));
                continue;
            };
            let gap = if style == Style::Diagram && refusals.answered > 0 { "\n" } else { "" };
            writeln!(out, "{gap}{text}")?;
            refusals.answered += 1;
        }
        Ok(refusals.finish())
    }
}
