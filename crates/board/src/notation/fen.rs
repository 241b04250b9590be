//! FEN: the rows from the top, with numbers for runs of empty cells, and then who is to move.

use quatre_platform::message;
use quatre_platform::text::{Message, quoted};

use super::error::ParseError;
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
/// `first` is taken to have begun if neither the stones nor the FEN's mover tell.
pub fn parse(text: &str, connect: usize, first: Player) -> Result<Position, ParseError> {
    let error = |cause: Message| ParseError::new(message!("bad FEN: {cause}", cause));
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
    let rows = rows.map_err(|rest| {
        error(message!("expected r, y or a number at {text}", text = quoted(rest)))
    })?;
    let width = rows[0].len();
    if let Some(at) = rows.iter().position(|row| row.len() != width) {
        let cells = rows[at].len();
        return Err(error(message!(
            "row {number} has {cells} cells, but the first has {width}",
            number = at + 1,
            cells,
            width
        )));
    }
    let size = Size::new(width, rows.len(), connect).map_err(ParseError::new)?;
    if let Some([height, width, _]) = named.filter(|named| named[..2] != [rows.len(), width]) {
        return Err(error(message!(
            "it names {height} rows of {width} cells, but is a {size} board",
            height,
            width,
            size
        )));
    }
    let mover = fields.next().map(|field| match field.to_ascii_lowercase().as_str() {
        "r" | "x" | "w" | "1" => Ok(Player::Red),
        "y" | "o" | "b" | "2" => Ok(Player::Yellow),
        _ => Err(error(message!("the mover is r or y, not {text}", text = quoted(field)))),
    });
    let is_counter = |field: &&str| *field == "-" || field.parse::<i32>().is_ok();
    if let Some(field) = fields.find(|field| !is_counter(field)) {
        return Err(error(message!("{text} follows the mover", text = quoted(field))));
    }
    let setup = Setup::new(size, |column, row| rows[size.height() - 1 - row][column]);
    setup.validate(mover.transpose()?.or(setup.is_even().then_some(first))).map_err(ParseError::new)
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
    let left = |player| {
        (cells + usize::from(player == position.first())) / 2
            - position.stones(player).count_ones() as usize
    };
    let hand = format!("[{}{}] ", "P".repeat(left(Player::Red)), "p".repeat(left(Player::Yellow)));
    let fen =
        write_with(position, ['P', 'p'], ['w', 'b'][position.mover() as usize]).replace(' ', &hand);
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
