//! Moves: digits, letters, cells and drops.

use std::str::FromStr;

use quatre_platform::message;
use quatre_platform::text::{Message, quoted};

use super::error::ParseError;
use crate::{Column, Game, IllegalMove, Position, Size};

/// How moves are written, and whether digits count from 0 or 1. Every notation can also read moves such as `d`, `d1` and `P@d1`.
///
/// ```
/// # use quatre_board::{Notation, Position};
/// let position: Position = "44".parse()?;
/// let column = Notation::FromZero.read_move("3", &position)?;
/// assert_eq!(Notation::Cells.spell(&position, column), "d3");
/// # Ok::<(), quatre_board::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Columns are numbers from 1, so the centre of 7x6 is `4`.
    #[default]
    FromOne,
    /// Columns are numbers from 0, so the centre of 7x6 is `3`.
    FromZero,
    /// Columns are letters, so the centre of 7x6 is `d`.
    Letters,
    /// A move is the cell that the stone lands on, such as `d1`.
    Cells,
    /// A move is a drop as Fairy-Stockfish writes it, such as `P@d1`.
    Drops,
}

enum Token<'a> {
    /// A turn number, such as the `2` of `2. e1 c1`.
    Turn(&'a str),
    Digits(&'a str),
    Letter(char, Option<&'a str>),
}

/// Splits off the first token of `text`, and returns the rest and the token.
fn token(text: &str) -> Option<(&str, Token<'_>)> {
    fn digits(text: &str) -> (&str, &str) {
        text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
    }
    match digits(text) {
        ("", _) => {
            let text =
                ["p@", "P@", "@"].iter().find_map(|drop| text.strip_prefix(drop)).unwrap_or(text);
            let letter = text.chars().next().filter(char::is_ascii_alphabetic)?;
            let (row, rest) = digits(&text[1..]);
            Some((rest, Token::Letter(letter, Some(row).filter(|row| !row.is_empty()))))
        }
        (turn, rest) if rest.starts_with('.') => {
            Some((rest.trim_start_matches('.'), Token::Turn(turn)))
        }
        (digits, rest) => Some((rest, Token::Digits(digits))),
    }
}

/// Returns the word of `text` in which its end `rest` begins.
fn word_at<'a>(text: &'a str, rest: &str) -> &'a str {
    let before = text[..text.len() - rest.len()].trim_end_matches(|c| !is_separator(c));
    text[before.len()..].split(is_separator).next().unwrap_or_default()
}

/// Tells whether the word in which `rest` begins is no slip of the finger, because several of its letters are past `g`.
fn is_prose(text: &str, rest: &str) -> bool {
    word_at(text, rest)
        .chars()
        .filter(|c| c.is_alphabetic() && c.to_ascii_lowercase() > 'g')
        .count()
        > 1
}

/// Tells whether `c` may separate two moves.
pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '[' | ']')
}

impl Notation {
    /// Every notation, with the name by which users choose it.
    pub const NAMES: &[(&str, Notation)] = &[
        ("1-7", Notation::FromOne),
        ("0-6", Notation::FromZero),
        ("a-g", Notation::Letters),
        ("cells", Notation::Cells),
        ("drops", Notation::Drops),
    ];

    fn base(self) -> usize {
        usize::from(self != Notation::FromZero)
    }

    /// Tells whether some column of `size` has a two-digit number in this notation.
    #[doc(hidden)]
    pub fn is_wide(self, size: Size) -> bool {
        size.width() + self.base() > 10
    }

    /// Plays the moves of `text` in `game`.
    #[doc(hidden)]
    pub fn read(self, text: &str, game: &mut Game) -> Result<(), ParseError> {
        if self.read_packed(text, game) {
            return Ok(());
        }
        let mut rest = text.trim_start_matches(is_separator);
        let number = rest.trim_end().trim_end_matches('.');
        if number.contains(['.', '+']) && number.replace(',', ".").parse::<f64>().is_ok() {
            return Err(ParseError::new(message!(
                "{text} is a decimal number: a spreadsheet may have changed it, so store moves as text",
                text = quoted(rest)
            )));
        }
        let mut run = None;
        while !rest.is_empty() {
            let (after, token) = token(rest).ok_or_else(|| not_a_move(game, rest))?;
            let kind = match token {
                Token::Turn(_) => None,
                Token::Digits(_) => Some(0),
                Token::Letter(_, row) => Some(1 + u8::from(row.is_some())),
            };
            let is_column = |letter: char| {
                usize::from(letter.to_ascii_lowercase() as u8 - b'a') < game.size().width()
            };
            if run.zip(kind).is_some_and(|(run, kind)| run != kind)
                && !matches!(token, Token::Letter(letter, _) if !is_column(letter))
            {
                return Err(at_move(
                    game,
                    message!(
                        "digits and letters are mixed, and some programs write column 10 as a: use only one kind, or separate the moves"
                    ),
                ));
            }
            run = kind.filter(|_| !after.starts_with(is_separator));
            match token {
                Token::Turn(turn) if turn.parse() == Ok(game.position().plies() / 2 + 1) => (),
                Token::Turn(turn) => {
                    let (turn, due) =
                        (quoted(&format!("{turn}.")), game.position().plies() / 2 + 1);
                    return Err(at_move(
                        game,
                        message!("{turn} stands where turn {due} is due", turn, due),
                    ));
                }
                Token::Digits(digits) => self.read_digits(digits, game)?,
                Token::Letter(letter, _) if !is_column(letter) && is_prose(text, rest) => {
                    return Err(at_move(
                        game,
                        message!("{text} is not a move", text = quoted(word_at(text, rest))),
                    ));
                }
                Token::Letter(letter, row) => read_letter(letter, row, game)?,
            }
            rest = after.trim_start_matches(is_separator);
        }
        Ok(())
    }

    /// Plays `text` if it is nothing but legal moves of one digit each. Returns whether it did.
    #[doc(hidden)]
    pub fn read_packed(self, text: &str, game: &mut Game) -> bool {
        let mut moves = [Column::from_index(0); 128];
        for (column, digit) in moves.iter_mut().zip(text.bytes()) {
            *column = Column::from_index(digit.wrapping_sub(b'0' + self.base() as u8));
        }
        !self.is_wide(game.size())
            && moves.get(..text.len()).is_some_and(|moves| game.play_all(moves))
    }

    fn read_digits(self, digits: &str, game: &mut Game) -> Result<(), ParseError> {
        let (first, last) = (self.base(), game.size().width() + self.base() - 1);
        let long = (10..=last).find(|number| digits.contains(&number.to_string()));
        let numbers: Vec<usize> = match long {
            None => digits.bytes().map(|digit| usize::from(digit - b'0')).collect(),
            Some(number) if digits.len() == 2 => vec![number],
            Some(number) => {
                let digits = quoted(digits);
                return Err(at_move(
                    game,
                    message!(
                        "{digits} may hold column {number}: separate the moves with commas, or use letters",
                        digits,
                        number
                    ),
                ));
            }
        };
        numbers.into_iter().try_for_each(|number| match (first..=last).contains(&number) {
            true => play(game, Column::from_index((number - first) as u8), self),
            false => Err(at_move(
                game,
                message!("no column {number}: they go from {first} to {last}", number, first, last),
            )),
        })
    }

    /// Reads `word` as a single legal move in `position`.
    pub fn read_move(self, word: &str, position: &Position) -> Result<Column, ParseError> {
        let mut game = Game::new(*position);
        self.read(word, &mut game).map_err(|error| {
            let message = Message::from(error);
            ParseError::new(
                message.value("cause").filter(|_| game.moves().is_empty()).unwrap_or(&message),
            )
        })?;
        match game.moves() {
            &[column] => Ok(column),
            _ => Err(ParseError::new(message!("{text} is not one move", text = quoted(word)))),
        }
    }

    /// Returns the name of a column, such as `4` or `d`, without a row.
    pub fn label(self, column: Column) -> String {
        match self {
            Notation::FromOne | Notation::FromZero => (column.index() + self.base()).to_string(),
            _ => char::from(b'a' + column.index() as u8).to_string(),
        }
    }

    /// Writes the move in `column` from `position`, such as `4` or `d1`.
    pub fn spell(self, position: &Position, column: Column) -> String {
        match self {
            Notation::Cells => format!("{}{}", self.label(column), position.height(column) + 1),
            Notation::Drops => format!("P@{}", Notation::Cells.spell(position, column)),
            _ => self.label(column),
        }
    }

    /// Writes each of the legal `moves` from `start` as a word of its own.
    #[doc(hidden)]
    pub fn spell_line(self, start: &Position, moves: &[Column]) -> Vec<String> {
        let mut position = *start;
        let spell = |&column| {
            let word = self.spell(&position, column);
            position = position.play(column).unwrap_or(position);
            word
        };
        moves.iter().map(spell).collect()
    }

    /// Writes each of the legal `moves` from `start` with the number of its turn where one begins, as in `5... e2`, `6. e3`, `c1`.
    #[doc(hidden)]
    pub fn numbered(self, start: &Position, moves: &[Column]) -> Vec<String> {
        let number = |(ply, word): (usize, String)| match ply % 2 {
            0 => format!("{}. {word}", ply / 2 + 1),
            _ if ply == start.plies() => format!("{}... {word}", ply / 2 + 1),
            _ => word,
        };
        (start.plies()..).zip(self.spell_line(start, moves)).map(number).collect()
    }

    /// Writes a sequence of moves as one word, with commas between them if they could otherwise be misread.
    #[doc(hidden)]
    pub fn write(self, start: &Position, moves: &[Column]) -> String {
        let is_packed = match self {
            Notation::FromOne | Notation::FromZero => !self.is_wide(start.size()),
            Notation::Letters | Notation::Cells => true,
            Notation::Drops => false,
        };
        if is_packed && self != Notation::Cells {
            let first = if self == Notation::Letters { b'a' } else { b'0' + self.base() as u8 };
            let letters = moves.iter().map(|column| first + column.index() as u8);
            return String::from_utf8(letters.collect()).expect("the letters are ASCII");
        }
        self.spell_line(start, moves).join(if is_packed { "" } else { "," })
    }
}

fn read_letter(letter: char, row: Option<&str>, game: &mut Game) -> Result<(), ParseError> {
    let column = Column::from_index(letter.to_ascii_lowercase() as u8 - b'a');
    let size = game.size();
    if column.index() >= size.width() {
        let last = Notation::Letters.label(Column::from_index(size.width() as u8 - 1));
        return Err(at_move(
            game,
            message!("no column '{letter}': they go from a to {last}", letter, last),
        ));
    }
    let due = game.position().height(column) + 1;
    match row {
        Some(row) if row.parse() != Ok(due) && game.position().play(column).is_ok() => {
            let cell = quoted(&format!("{letter}{row}"));
            Err(at_move(
                game,
                message!("{cell} is not playable: a stone lands on row {due}", cell, due),
            ))
        }
        _ => play(game, column, Notation::Letters),
    }
}

/// Plays a move. If the column is full, the error names it in the notation that the user wrote.
fn play(game: &mut Game, column: Column, spelling: Notation) -> Result<(), ParseError> {
    game.play(column).map_err(|error| match error {
        IllegalMove::ColumnFull(_) => {
            at_move(game, message!("column {column} is full", column = spelling.label(column)))
        }
        error => at_move(game, error.into()),
    })
}

fn at_move(game: &Game, cause: Message) -> ParseError {
    ParseError::new(message!("move {number}: {cause}", number = game.moves().len() + 1, cause))
}

fn not_a_move(game: &Game, rest: &str) -> ParseError {
    let word = rest.split(is_separator).next().unwrap_or(rest);
    at_move(game, message!("{text} is not a move", text = quoted(word)))
}

impl FromStr for Notation {
    type Err = Message;

    fn from_str(name: &str) -> Result<Notation, Message> {
        let found = Notation::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let names = Notation::NAMES.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
        found.map(|&(_, notation)| notation).ok_or(message!("the notations are {names}", names))
    }
}
