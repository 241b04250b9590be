//! FEN: the rows from the top, with numbers for runs of empty cells, and then who is to move.

use quatre_platform::text::quoted;

use super::error::{Cause, ParseError};
use crate::{Player, Position, Setup, Size};

type Row = Vec<Option<Player>>;

fn stone(letter: char) -> Option<Player> {
    match letter {
        'r' | 'R' | 'x' | 'X' | 'P' => Some(Player::Red),
        'y' | 'Y' | 'o' | 'O' | 'p' => Some(Player::Yellow),
        _ => None,
    }
}

/// Parses one row of a FEN into cells. On failure, it returns the text from the first bad character on.
fn row(mut text: &str) -> Result<Row, &str> {
    let mut cells = Row::new();
    while let Some(first) = text.chars().next() {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        match (text[..digits].parse::<u8>(), stone(first)) {
            (Ok(count), _) => cells.extend(vec![None; count.into()]),
            (_, cell) if cell.is_some() || first == '.' => cells.push(cell),
            _ => return Err(text),
        }
        text = &text[digits.max(1)..];
    }
    Ok(cells)
}

/// Parses the rows, columns and line length that the GUI named "monitors" puts before a FEN, as in `cfour 6 7 4`.
fn variant(words: &[&str]) -> Option<[usize; 3]> {
    let [name, rows, columns, connect] = words.first_chunk()?;
    ["cfour", "connect4"].contains(&name.to_ascii_lowercase().as_str()).then_some(())?;
    Some([rows.parse().ok()?, columns.parse().ok()?, connect.parse().ok()?])
}

/// Reads a FEN, whose rows give the board's width and height. `connect` stones in a row win, unless a prefix names the board.
pub fn parse(text: &str, connect: usize) -> Result<Position, ParseError> {
    let error = |message: String| ParseError::text(format!("bad FEN: {message}"));
    let words: Vec<&str> = text.split_whitespace().collect();
    let named = variant(&words);
    let connect = named.map_or(connect, |[_, _, connect]| connect);
    let mut fields = words.into_iter().skip(if named.is_some() { 4 } else { 0 });
    let board = fields.next().unwrap_or_default();
    // Fairy-Stockfish adds the stones in hand.
    let board = board
        .strip_suffix(']')
        .and_then(|board| board.split_once('['))
        .map_or(board, |(rows, _)| rows);
    let rows = board.split('/').map(row).collect::<Result<Vec<Row>, _>>();
    let rows =
        rows.map_err(|rest| error(format!("expected r, y or a number at {}", quoted(rest))))?;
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

/// Writes a position as a FEN, with `r` for red's stones and `y` for yellow's.
pub fn write(position: &Position) -> String {
    write_with(position, ['r', 'y'], position.mover().to_string().remove(0))
}

/// Writes a FEN that identifies the board fully: unless four in a row win, it has a prefix such as `cfour 6 9 5`.
pub fn write_whole(position: &Position) -> String {
    let (size, fen) = (position.size(), write(position));
    match size.connect() {
        4 => fen,
        connect => format!("cfour {} {} {connect} {fen}", size.height(), size.width()),
    }
}

/// Writes a FEN as Fairy-Stockfish does, with the unplayed stones in brackets.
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

/// Returns `text` without the operations that the EPD format puts after a FEN, such as `id "first";`.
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
