//! FEN: the rows from the top, with numbers for runs of empty cells, and then who is to move.

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_until};
use nom::character::complete::{anychar, char, space1, u8};
use nom::combinator::opt;
use nom::multi::{many1, separated_list1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};
use quatre_platform::text::quoted;

use super::{Cause, ParseError};
use crate::{Player, Position, Setup, Size};

type Row = Vec<Option<Player>>;

fn stone(letter: char) -> Option<Player> {
    match letter {
        'r' | 'R' | 'x' | 'X' | 'P' => Some(Player::Red),
        'y' | 'Y' | 'o' | 'O' | 'p' => Some(Player::Yellow),
        _ => None,
    }
}

/// The rows, and the stones in hand that Fairy-Stockfish adds.
fn rows(text: &str) -> IResult<&str, Vec<Row>> {
    let run = alt((
        u8.map(|count| vec![None; count.into()]),
        char('.').map(|_| vec![None]),
        anychar.map_opt(stone).map(|player| vec![Some(player)]),
    ));
    let rows = separated_list1(char('/'), many1(run).map(|runs: Vec<Row>| runs.concat()));
    terminated(rows, opt(delimited(char('['), take_until("]"), char(']')))).parse(text)
}

/// The rows, columns and line length that the monitors GUI puts in front: `cfour 6 7 4`.
fn variant(text: &str) -> IResult<&str, [usize; 3]> {
    let number = || preceded(space1, u8).map(usize::from);
    let name = alt((tag_no_case("cfour"), tag_no_case("connect4")));
    preceded(name, (number(), number(), number())).map(Into::into).parse(text)
}

/// Reads a FEN, whose rows give the width and the height. Its lines have the length `connect`,
/// unless it begins by naming its board.
pub fn parse(text: &str, connect: usize) -> Result<Position, ParseError> {
    let error = |message: String| ParseError::text(format!("bad FEN: {message}"));
    let (text, named) = opt(variant).parse(text).unwrap_or((text, None));
    let connect = named.map_or(connect, |[_, _, connect]| connect);
    let mut fields = text.split_whitespace();
    let board = fields.next().unwrap_or_default();
    let rows = match rows(board) {
        Ok(("", rows)) => rows,
        other => {
            let rest = other.map_or(board, |(rest, _)| rest);
            return Err(error(format!("expected r, y or a number at {}", quoted(rest))));
        }
    };
    let width = rows[0].len();
    if let Some(at) = rows.iter().position(|row| row.len() != width) {
        let cells = rows[at].len();
        return Err(error(format!("row {} has {cells} cells, but the first has {width}", at + 1)));
    }
    let size = Size::new(width, rows.len(), connect).map_err(|e| ParseError(Cause::Size(e)))?;
    if let Some([height, width, _]) = named.filter(|named| named[..2] != [rows.len(), width]) {
        return Err(error(format!(
            "it names {height} rows of {width} cells, but is a {size} board"
        )));
    }
    let mover = fields.next().map(|field| match field.to_ascii_lowercase().as_str() {
        "r" | "x" | "w" | "1" => Ok(Player::Red),
        "y" | "o" | "b" | "2" => Ok(Player::Yellow),
        _ => Err(error(format!("the mover is r or y, not {}", quoted(field)))),
    });
    let is_counter = |field: &&str| *field == "-" || field.parse::<i32>().is_ok();
    if let Some(field) = fields.find(|field| !is_counter(field)) {
        return Err(error(format!("{} follows the mover", quoted(field))));
    }
    let setup = Setup::new(size, |column, row| rows[size.height() - 1 - row][column]);
    setup.validate(mover.transpose()?).map_err(|e| ParseError(Cause::Setup(e)))
}

/// The FEN with `r` and `y`.
pub fn write(position: &Position) -> String {
    write_with(position, ['r', 'y'], position.mover().to_string().remove(0))
}

/// The same, which also names its board where the rows do not say all.
pub fn write_whole(position: &Position) -> String {
    let (size, fen) = (position.size(), write(position));
    match size.connect() {
        4 => fen,
        connect => format!("cfour {} {} {connect} {fen}", size.height(), size.width()),
    }
}

/// The FEN as Fairy-Stockfish writes it, with the stones in hand.
pub fn write_fairy(position: &Position) -> String {
    let (cells, plies) = (position.size().cells(), position.plies());
    let red = "P".repeat(cells.div_ceil(2) - plies.div_ceil(2));
    let hand = format!("[{red}{}] ", "p".repeat(cells / 2 - plies / 2));
    let fen = write_with(position, ['P', 'p'], ['w', 'b'][plies % 2]).replace(' ', &hand);
    format!("{fen} - - 0 {}", plies / 2 + 1)
}

fn write_with(position: &Position, letters: [char; 2], mover: char) -> String {
    let row = |row: usize| {
        let cells: Row = position.size().columns().map(|c| position.stone(c, row)).collect();
        let runs = cells.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].map_or(run.len().to_string(), |p| letters[p as usize].to_string()))
            .collect::<String>()
    };
    let rows: Vec<String> = (0..position.size().height()).rev().map(row).collect();
    format!("{} {mover}", rows.join("/"))
}

/// `text` without the operations that EPD puts after a FEN, such as `id "first";`.
pub fn without_operations(text: &str) -> &str {
    let is_epd = text.trim_end().ends_with(';')
        && text.split(' ').next().is_some_and(|board| board.contains('/'));
    let is_operation = |word: &&str| {
        word.len() > 1
            && word.starts_with(char::is_alphabetic)
            && !word.ends_with(';')
            && *word != "moves"
    };
    let first = text.split(' ').skip(1).find(is_operation).filter(|_| is_epd);
    first.map_or(text, |word| &text[..word.as_ptr().addr() - text.as_ptr().addr()])
}
