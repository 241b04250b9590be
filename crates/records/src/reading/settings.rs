//! The settings for reading a file, and the notes that come with each game that is read.

use quatre_board::{Notation, Position, Size};
use quatre_referee::records::About;
use serde_json::Value;

/// The form of the records in a file of positions, as `--input` names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// The form of each record is detected, and an ambiguous record is refused.
    #[default]
    Auto,
    /// Each record is only moves, with no score after them.
    Moves,
    /// Each record is moves followed by something to ignore, such as a score.
    Scored,
    /// Each line is moves as Pascal Pons's solver reads them, and an empty line is the empty board.
    Pons,
    /// Each record is a FEN, such as `7/7/7/7/3y3/3r3 r`.
    Fen,
    /// Each record is a board, listed row by row from the top.
    RowsDown,
    /// Each record is a board, listed row by row from the bottom.
    RowsUp,
    /// Each record is a board, listed column by column, with each column from the top.
    ColumnsDown,
    /// Each record is a board, listed column by column, with each column from the bottom.
    ColumnsUp,
    /// The file is a table with a header, such as CSV or TSV.
    Table,
}

impl Form {
    /// The names that `--input` accepts, each with its form. Some forms have several names.
    pub const NAMES: &[(&str, Form)] = &[
        ("auto", Form::Auto),
        ("moves", Form::Moves),
        ("scored", Form::Scored),
        ("fen", Form::Fen),
        ("rows-down", Form::RowsDown),
        ("rows-up", Form::RowsUp),
        ("columns-down", Form::ColumnsDown),
        ("columns-up", Form::ColumnsUp),
        ("grid", Form::RowsDown),
        ("kaggle", Form::RowsDown),
        ("uci", Form::ColumnsUp),
        ("csv", Form::Table),
        ("tsv", Form::Table),
    ];
}

/// The settings for reading a file of positions.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// The size of the board, for a record that does not state its own.
    pub size: Size,
    /// How moves are written. With `None`, digits count from 1, but a list in brackets must show whether it counts from 0 or 1.
    pub notation: Option<Notation>,
    /// The form of the records, such as moves or boards. By default it is detected.
    pub form: Form,
    /// The field that holds the positions: a name, a column number from 1, or a JSON path such as `game.board`.
    pub column: Option<String>,
    /// The position from which a list of moves on the board `size` is played, if that is not the empty board.
    pub start: Option<Position>,
    /// The player who moved first: a colour such as `yellow`, or for records that are boards any symbol, such as `x`.
    pub first: Option<String>,
    /// The symbol of the player to move, for a file of boards in which that is always the same symbol.
    pub mover: Option<String>,
    /// Whether to keep each record's other fields, from a table, JSON or PGN tags, in [`Notes::fields`].
    pub keep: bool,
    /// Whether the input comes from a program that may wait for an answer to each record. The reader then looks ahead only at
    /// text that has already arrived.
    pub is_live: bool,
}

/// What a record holds besides its game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The players, the result and other details, if the record is a match's game record, PGN or a Kaggle episode.
    pub about: Option<Box<About>>,
    /// The record's other fields with their names, if [`Reading::keep`] is set.
    pub fields: Vec<(String, Value)>,
}
