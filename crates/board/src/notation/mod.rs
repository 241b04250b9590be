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

use crate::{Game, Player, Position, Size, SizeError};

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

    /// Returns the start of the boxed game Five-in-a-Row: nine columns, of which the outer two are full, and lines of five.
    fn five_in_a_row() -> Result<Position, SizeError> {
        Size::new(9, 6, 5).map(|_| {
            fen::parse("r7y/y7r/r7y/y7r/r7y/y7r r", 5, Player::Red).expect("a game reaches it")
        })
    }

    /// Reads the name of a board, which is its width and height, as in `8x7` and `9x6 connect 5`, or `five-in-a-row`. Returns the position in which
    /// its games begin. `connect` is the length of a line, which is 4 by default unless the name says otherwise.
    pub fn start(name: &str, connect: Option<usize>) -> Result<Position, SizeError> {
        let name = name.to_ascii_lowercase();
        let (name, connect) = match name.split_once("connect") {
            Some((sides, length)) => {
                (sides, Some(length.trim().parse().or(Err(SizeError::Spelling))?))
            }
            None => (&*name, connect),
        };
        if name.trim().eq_ignore_ascii_case(Size::FIVE_IN_A_ROW) {
            return connect
                .is_none_or(|connect| connect == 5)
                .then(Position::five_in_a_row)
                .ok_or(SizeError::NotFive)?;
        }
        let sides: Size = name.parse()?;
        Size::new(sides.width(), sides.height(), connect.unwrap_or(4)).map(Position::new)
    }

    /// Creates the position with these cells, row by row from the top. Fails if no game can reach it. Red began,
    /// unless yellow has more stones.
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
        grid::from_cells(cells, size, Player::Red)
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

    /// Returns the FEN with a prefix such as `cfour 6 9 5` if lines are not of four, so that it identifies the board fully.
    pub fn whole_fen(&self) -> String {
        fen::write_whole(self)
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
        Game::parse_from(text, Position::new(size), notation)
    }

    /// Does what [`parse`](Self::parse) does, but plays a list of moves from `from`. The player who began there is also taken to
    /// have begun on a board that does not show who did.
    pub fn parse_from(text: &str, from: Position, notation: Notation) -> Result<Game, ParseError> {
        let (size, first) = (from.size(), from.first());
        let text = fen::without_operations(text.trim());
        let (start, played) = match text.to_ascii_lowercase().find("moves") {
            Some(at) => (text[..at].trim(), &text[at + "moves".len()..]),
            None => (text, ""),
        };
        let mut game = Game::new(from);
        if start.eq_ignore_ascii_case(Size::FIVE_IN_A_ROW) {
            game = Game::new(Position::five_in_a_row().map_err(ParseError::new)?.with_first(first));
        } else if start.contains('/') {
            game = Game::new(fen::parse(start, size.connect(), first)?);
        } else if let Some(drawn) = grid::parse_drawn(start, size.connect(), first) {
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
        match (self.start() == Position::new(self.size()), moves.is_empty()) {
            (true, true) => "startpos".to_owned(),
            (true, false) => moves,
            (_, true) => fen::write(&self.start()),
            (_, false) => format!("{} moves {moves}", fen::write(&self.start())),
        }
    }
}

/// A size converts to its empty board.
impl From<Size> for Position {
    fn from(size: Size) -> Position {
        Position::new(size)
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
