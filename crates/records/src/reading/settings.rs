//! What the reader is told, and what it finds besides the game.

use quatre_board::{Notation, Size};
use quatre_referee::records::About;
use serde_json::Value;

/// What the records of a file are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// Whatever each can only be.
    #[default]
    Auto,
    /// Moves alone.
    Moves,
    /// Moves, and then anything.
    Scored,
    /// Moves as Pons's solver takes them: one position a line, and an empty line for the empty board.
    Pons,
    /// FEN.
    Fen,
    /// Boards, row by row from the top.
    RowsDown,
    /// Boards, row by row from the bottom.
    RowsUp,
    /// Boards, column by column, each from the top.
    ColumnsDown,
    /// Boards, column by column, each from the bottom.
    ColumnsUp,
    /// A table with a header.
    Table,
}

impl Form {
    /// Each with its names.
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

/// How to read a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// The board of a record that does not state its own.
    pub size: Size,
    /// What digits mean. With none they count from 1, but a list of integers must show its base.
    pub notation: Option<Notation>,
    /// What the records are.
    pub form: Form,
    /// The field that has the positions: a name, a number from 1, or a path such as `game.board`.
    pub column: Option<String>,
    /// The symbol of the player who began, on a board.
    pub first: Option<String>,
    /// The symbol of the player to move, on every board.
    pub mover: Option<String>,
    /// Whether to keep the other fields of a table or of JSON.
    pub keep: bool,
    /// Whether the writer may be waiting for each answer. The reader then looks ahead only at what
    /// has arrived.
    pub is_live: bool,
}

/// What a record holds besides its game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// That of a game record, of PGN or of an episode.
    pub about: Option<Box<About>>,
    /// Its other fields, if they are to be kept.
    pub fields: Vec<(String, Value)>,
    /// Whether it is a board whose first player has yellow's symbol, or whose second has red's.
    pub yellow_began: bool,
}
