//! Positions as text: a module for each notation. docs/notations.md describes them.

pub mod fen;
pub mod grid;
pub mod kaggle;
pub mod moves;

use std::str::FromStr;

pub use moves::Notation;

use super::{Game, Position, SetupError, Size, SizeError};

/// Why a text is not a position. Its message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseError(Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("{0}")]
    Text(String),
    #[error("impossible position: {0}")]
    Setup(SetupError),
    #[error(transparent)]
    Size(SizeError),
}

impl ParseError {
    pub(crate) fn text(message: impl Into<String>) -> ParseError {
        ParseError(Cause::Text(message.into()))
    }
}

/// A user's text for a message: quoted, short, and without control characters.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    let more = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    let shown: String = text.chars().take(SHOWN).collect();
    format!("'{}{more}'", shown.escape_debug())
}

/// Reads `startpos`, moves or a FEN; the first and the last may go on with `moves ...`.
pub fn parse(text: &str, size: Size, notation: Notation) -> Result<Game, ParseError> {
    let text = text.trim();
    let (start, played) = match text.to_ascii_lowercase().find("moves") {
        Some(at) => (text[..at].trim(), &text[at + "moves".len()..]),
        None => (text, ""),
    };
    let mut game = Game::new(Position::new(size));
    if start.contains('/') {
        game = Game::new(fen::parse(start, size.connect())?);
    } else if !start.eq_ignore_ascii_case("startpos") {
        notation.read(start, &mut game)?;
    }
    notation.read(played, &mut game)?;
    Ok(game)
}

/// The game as [`parse`] reads it back.
pub fn write(game: &Game, notation: Notation) -> String {
    let moves = notation.write(&game.start(), game.moves());
    match (game.start().plies(), moves.is_empty()) {
        (0, true) => "startpos".to_owned(),
        (0, false) => moves,
        (_, true) => fen::write(&game.start()),
        (_, false) => format!("{} moves {moves}", fen::write(&game.start())),
    }
}

impl Position {
    /// Reads moves such as `4453` or `d1 d2` on a board of `size`, or a FEN, which has its own
    /// width and height.
    pub fn parse(text: &str, size: Size) -> Result<Position, ParseError> {
        parse(text, size, Notation::default()).map(|game| game.position())
    }
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Position, ParseError> {
        Position::parse(text, Size::STANDARD)
    }
}
