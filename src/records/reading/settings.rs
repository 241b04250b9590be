//! What the reader is told, and what it finds besides the game.

use quatre_board::{Game, Notation, Size};
use serde_json::Value;

use crate::records::about::About;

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

/// How to read a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// The board, except of a FEN, a game record or an episode.
    pub size: Size,
    /// What digits mean.
    pub notation: Notation,
    /// What the records are.
    pub form: Form,
    /// The name of a table's column of positions, or of their key in JSON.
    pub column: Option<String>,
    /// The symbol of the player who began, on a board.
    pub first: Option<String>,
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
    /// A choice between two readings that its user should know of.
    pub(super) doubt: Option<String>,
}

/// One record's game, or why it has none.
pub(super) type Found = (Result<Game, String>, Notes);
