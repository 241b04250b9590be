//! Positions as text: a module for each notation. docs/notations.md describes them.

mod error;
pub mod fen;
pub mod grid;
pub mod moves;
#[cfg(feature = "serde")]
mod serde;
mod svg;

use std::fmt;
use std::str::FromStr;

pub use error::ParseError;
pub use moves::Notation;

use crate::{Game, Player, Position, Size};

impl Position {
    /// Reads moves such as `4453` or `d1 d2` on a board of `size`, or else a FEN or a board as
    /// `Display` draws it, which have their own width and height.
    ///
    /// With the `records` feature, `records::Reading` reads the forms of other programs too.
    ///
    /// ```
    /// # use quatre_board::{Position, Size};
    /// let position = Position::parse("4453", Size::new(9, 6, 5)?)?;
    /// assert_eq!(Position::parse(&position.to_string(), position.size())?, position);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(text: &str, size: Size) -> Result<Position, ParseError> {
        Game::parse(text, size, Notation::default()).map(|game| game.position())
    }

    /// Creates the position with these cells, row by row from the top. Fails if no game can reach it.
    ///
    /// ```
    /// # use quatre_board::{Player, Position, Size};
    /// let mut cells = [None; 42];
    /// cells[38] = Some(Player::Red);
    /// assert_eq!(Position::from_cells(&cells, Size::STANDARD), "4".parse());
    /// cells[3] = Some(Player::Yellow);
    /// assert!(Position::from_cells(&cells, Size::STANDARD).is_err());
    /// ```
    pub fn from_cells(cells: &[Option<Player>], size: Size) -> Result<Position, ParseError> {
        grid::from_cells(cells, size)
    }

    /// Returns the position's cells row by row from the top, as [`from_cells`](Self::from_cells) takes them.
    pub fn cells(&self) -> impl Iterator<Item = Option<Player>> + use<> {
        let (position, size) = (*self, self.size());
        (0..size.height())
            .rev()
            .flat_map(move |row| size.columns().map(move |column| position.stone(column, row)))
    }

    /// Returns the position as a FEN: the rows from the top, and who is to move.
    ///
    /// ```
    /// let position: quatre_board::Position = "4453".parse()?;
    /// assert_eq!(position.fen(), "7/7/7/7/3y3/2yrr2 r");
    /// # Ok::<(), quatre_board::ParseError>(())
    /// ```
    pub fn fen(&self) -> String {
        fen::write(self)
    }

    /// Returns the position as Fairy-Stockfish writes a FEN, with the unplayed stones in brackets.
    pub fn fairy_fen(&self) -> String {
        fen::write_fairy(self)
    }

    /// Draws the board as text, with the column labels of `notation` under it.
    pub fn diagram(&self, notation: Notation) -> String {
        grid::draw_labelled(self, notation)
    }
}

impl Game {
    /// Reads a game from any text that [`Position::parse`] accepts, and keeps its moves. `notation` says whether digits count
    /// from 0 or 1. A FEN or a drawn board may be followed by `moves ...`.
    ///
    /// ```
    /// # use quatre_board::{Game, Notation, Size};
    /// let game = Game::parse("3342", Size::STANDARD, Notation::FromZero)?;
    /// assert_eq!(game.write(Notation::Cells), "d1d2e1c1");
    /// # Ok::<(), quatre_board::ParseError>(())
    /// ```
    pub fn parse(text: &str, size: Size, notation: Notation) -> Result<Game, ParseError> {
        let text = fen::without_operations(text.trim());
        let (start, played) = match text.to_ascii_lowercase().find("moves") {
            Some(at) => (text[..at].trim(), &text[at + "moves".len()..]),
            None => (text, ""),
        };
        let mut game = Game::new(Position::new(size));
        if start.contains('/') {
            game = Game::new(fen::parse(start, size.connect())?);
        } else if let Some(drawn) = grid::parse_drawn(start, size.connect()) {
            game = Game::new(drawn?);
        } else if !start.eq_ignore_ascii_case("startpos") {
            notation.read(start, &mut game)?;
        }
        notation.read(played, &mut game)?;
        Ok(game)
    }

    /// Writes the game as text that [`parse`](Self::parse) reads back, given the same size and `notation`.
    pub fn write(&self, notation: Notation) -> String {
        let moves = notation.write(&self.start(), self.moves());
        match (self.start().plies(), moves.is_empty()) {
            (0, true) => "startpos".to_owned(),
            (0, false) => moves,
            (_, true) => fen::write(&self.start()),
            (_, false) => format!("{} moves {moves}", fen::write(&self.start())),
        }
    }
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Position, ParseError> {
        Position::parse(text, Size::STANDARD)
    }
}

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Game, ParseError> {
        Game::parse(text, Size::STANDARD, Notation::default())
    }
}

/// Writes the game's moves. On any board but the standard one, a FEN that identifies the board comes first.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.size() == Size::STANDARD {
            return f.write_str(&self.write(Notation::default()));
        }
        f.write_str(&fen::write_whole(&self.start()))?;
        match self.moves() {
            [] => Ok(()),
            moves => write!(f, " moves {}", Notation::default().write(&self.start(), moves)),
        }
    }
}
