//! The records that may span lines: text in brackets, PGN, and printed boards.
//!
//! Each function is given a record's first line, and takes the others from the source. Whatever is
//! wrong with a record, none of its lines is left to be taken for moves.

use std::io::BufRead;

use quatre_board::Size;

use super::board::{Habit, Rectangle};
use super::cells::{self, are_labels, is_rule, symbols};
use super::moves::{RESULTS, fields, without_result};
use super::pgn;
use super::settings::{Form, Found, Notes, Reading};
use super::source::{MAX_RECORD, Source};

/// Why a record is refused for its size.
pub fn too_large() -> String {
    format!("the record is larger than {} MB", MAX_RECORD >> 20)
}

/// Follows the brackets of a text, outside its strings.
#[derive(Default)]
struct Brackets {
    depth: isize,
}

impl Brackets {
    fn read(&mut self, line: &str) {
        let (mut quote, mut is_escaped) = (None, false);
        for c in line.chars() {
            match (quote, c) {
                _ if std::mem::take(&mut is_escaped) => (),
                (Some(_), '\\') => is_escaped = true,
                (Some(end), _) => quote = quote.filter(|_| c != end),
                (None, '"' | '\'') => quote = Some(c),
                (None, '[' | '{' | '(') => self.depth += 1,
                (None, ']' | '}' | ')') => self.depth -= 1,
                _ => (),
            }
        }
    }
}

/// Whether a line begins with a bracket.
pub fn is_bracketed(line: &str) -> bool {
    line.starts_with(['{', '['])
        || ["array(", "tensor(", "np.array("].iter().any(|word| line.starts_with(word))
}

/// The text from `first` to the line that closes its brackets. One that is too large ends the file.
pub fn bracketed<R: BufRead>(first: &str, source: &mut Source<R>) -> Result<String, String> {
    let (mut text, mut brackets) = (first.to_owned(), Brackets::default());
    brackets.read(first);
    while brackets.depth > 0 {
        // In JSON Lines, a line that was cut short ends where the next record begins.
        let expects_more = text.trim_end().ends_with([',', '[', ':']) && !text.starts_with("{\"");
        let line = source.take_if(true, |line| {
            (expects_more || !line.starts_with('{')).then(|| line.to_owned())
        });
        let line = line.ok_or("a bracket is never closed")?;
        brackets.read(&line);
        text.extend(["\n", &line]);
        if text.len() > MAX_RECORD {
            source.failure = Some(String::new());
            return Err(too_large());
        }
    }
    Ok(text)
}

/// The game that begins with the tag on `first`.
pub fn tagged_game<R: BufRead>(first: &str, source: &mut Source<R>, reading: &Reading) -> Found {
    let (mut tags, mut text, mut bytes, mut line) =
        (Vec::new(), String::new(), 0, Some(first.to_owned()));
    while let Some(whole) = line {
        let mut rest = whole.as_str();
        while let Some((name, value, after)) = pgn::tag(rest).filter(|_| text.trim().is_empty()) {
            tags.push((name.to_owned(), value));
            rest = after;
        }
        text.extend([rest, "\n"]);
        bytes += whole.len() + 1;
        if bytes > MAX_RECORD / 256 {
            source.failure = Some(String::new());
            return (
                Err(format!("the game is larger than {} kB", MAX_RECORD >> 18)),
                Notes::default(),
            );
        }
        let (words, is_open) = pgn::main_line(&text);
        if !is_open && words.last().is_some_and(|word| RESULTS.contains(&word.as_str())) {
            break;
        }
        let is_next_game = |line: &str| {
            pgn::tag(line)
                .is_some_and(|(name, ..)| !words.is_empty() || tags.iter().any(|tag| tag.0 == name))
        };
        line =
            source.take_if(true, |line| (is_open || !is_next_game(line)).then(|| line.to_owned()));
    }
    reading.pgn(&tags, &text)
}

/// Numbered moves, with the lines that go on with higher numbers.
pub fn numbered_moves<R: BufRead>(first: &str, source: &mut Source<R>) -> Result<String, String> {
    let mut text = first.to_owned();
    let turn = |word: &str| word.split_once('.')?.0.parse::<usize>().ok();
    let goes_on = |line: &str| {
        let turn = line.split_whitespace().find_map(turn);
        let is_last = turn.is_none()
            && line.split_whitespace().count() <= 3
            && RESULTS.iter().any(|result| line.ends_with(result));
        (turn > Some(1) || is_last).then(|| line.to_owned())
    };
    while text.len() < MAX_RECORD / 256
        && !RESULTS.iter().any(|result| text.ends_with(result))
        && let Some(line) = source.take_if(false, goes_on)
    {
        text.extend([" ", line.trim()]);
    }
    let turns = text.split_whitespace().filter_map(turn).max().unwrap_or(0);
    let moves =
        fields(&pgn::main_line(without_result(&text).replace(';', " ").as_str()).0.join(" ")).len();
    match text == first || moves.div_ceil(2) == turns {
        true => Ok(text),
        false => Err("these numbered lines are no turns of two moves: if each is a position, remove the numbers".to_owned()),
    }
}

/// What a line could be in a printed board.
#[derive(Clone, PartialEq)]
enum Part {
    /// A part of the frame or, if the rows use its symbol, an empty row.
    Rule(Vec<String>),
    Labels,
    /// With whether it could also be moves.
    Row(Vec<String>, bool),
}

fn part(line: &str, reading: &Reading) -> Option<Part> {
    let line = line.trim();
    // Most lines are packed moves, which this tells at once.
    if line.len() > 200
        || (line.bytes().all(|byte| byte.is_ascii_digit())
            && line.bytes().any(|byte| byte > b'2')
            && !line.contains("123"))
    {
        return None;
    }
    let mut cells = cells::row(line);
    match () {
        _ if is_rule(line) => return Some(Part::Rule(cells)),
        _ if are_labels(&cells) && cells.len() >= reading.size.width() => {
            return Some(Part::Labels);
        }
        _ if !(Size::MIN_SIDE..=Size::MAX_SIDE + 1).contains(&cells.len())
            || line.contains(['/', '{', ':']) =>
        {
            return None;
        }
        _ => (),
    }
    let own = cells.split_off(usize::from(cells.len() == reading.size.width() + 1));
    let is_moves = reading.scored(line).is_ok() || reading.game(line).is_ok();
    let used = symbols(&own);
    let is_row = used.len() <= 3
        && (!is_moves || used.iter().all(|symbol| ["0", "1", "2", "-1", "b"].contains(symbol)));
    is_row.then(|| Part::Row([cells.clone(), own.clone()].concat(), is_moves))
}

/// The boards that begin at `first`, if it is the first line of any.
pub fn printed_boards<R: BufRead>(
    first: &str,
    source: &mut Source<R>,
    reading: &Reading,
    habit: &mut Habit,
) -> Option<Vec<Found>> {
    let (size, mut parts) = (reading.size, vec![part(first, reading)?]);
    let rows = |parts: &[Part]| parts.iter().filter(|part| matches!(part, Part::Row(..))).count();
    // A row that holds a symbol that no move has, or a frame, shows that a board has begun.
    let is_sure = |parts: &[Part]| {
        parts.iter().any(|part| matches!(part, Part::Row(cells, false) if cells.iter().any(|cell| reading.game(cell).is_err()) || cells.iter().all(|cell| cell == "0")))
    };
    let length =
        |part: &Part| if let Part::Row(cells, _) = part { Some(cells.len()) } else { None };
    loop {
        let (count, width) = (rows(&parts), parts.iter().find_map(length));
        let is_due = is_sure(&parts)
            && count < size.height()
            && width.is_some_and(|width| width.abs_diff(size.width()) <= 1);
        let next =
            source.peek(parts.len() - 1, is_due && count > 1).and_then(|line| part(line, reading));
        match next {
            Some(Part::Labels) if count == 0 => break,
            Some(row @ Part::Row(..)) if width.is_some() && length(&row) != width && !is_due => {
                break;
            }
            Some(part)
                if parts.len() < 8 * Size::MAX_SIDE
                    && (count == 0 || parts.last() != Some(&Part::Labels)) =>
            {
                parts.push(part)
            }
            _ => break,
        }
    }
    let is_cut = parts.len() >= 8 * Size::MAX_SIDE;
    let dashes: Vec<String> = parts
        .iter()
        .flat_map(|part| if let Part::Row(cells, _) = part { cells.clone() } else { Vec::new() })
        .collect();
    let width = parts.iter().find_map(length);
    let as_row = |part: &Part| match part {
        Part::Row(cells, _) => Some(cells.clone()),
        Part::Rule(cells)
            if width.map_or(cells.len() == size.width(), |width| {
                cells.len() == width && dashes.contains(&cells[0])
            }) =>
        {
            Some(cells.clone())
        }
        _ => None,
    };
    let mut grid: Vec<Vec<String>> = parts.iter().filter_map(as_row).collect();
    if is_cut {
        // The rest of a long run of boards is left for the next call.
        grid.truncate(grid.len() / size.height() * size.height());
        let last = parts
            .iter()
            .enumerate()
            .filter(|(_, part)| as_row(part).is_some())
            .nth(grid.len().checked_sub(1)?)?
            .0;
        parts.truncate(last + 1);
    }
    let has_row_labels = grid.iter().all(|row| row.len() == size.width() + 1)
        && symbols(grid.iter().map(|row| &row[0])).len() > 3;
    grid.iter_mut().filter(|_| has_row_labels).for_each(|row| drop(row.remove(0)));
    let is_framed = parts.iter().any(|part| as_row(part).is_none());
    let custom = grid
        .iter()
        .flatten()
        .all(|cell| [".", "x", "o"].contains(&cell.as_str()))
        .then_some(Form::RowsDown);
    let rectangle = |rows: &[Vec<String>]| Rectangle {
        cells: rows.concat(),
        run: Some(rows[0].len()),
        layout: (parts.contains(&Part::Labels) && !has_row_labels).then_some(Form::RowsDown),
        custom,
        is_coded: false,
    };
    let each = if grid
        .first()
        .is_some_and(|row| row.len() == size.height() && row.len() != size.width())
    {
        size.width()
    } else {
        size.height()
    };
    let mut found: Vec<Found> = match grid.len() {
        0 if parts.iter().all(|part| matches!(part, Part::Rule(_))) => return Some(Vec::new()),
        0 | 1 => return None,
        _ if grid.iter().any(|row| row.len() != grid[0].len()) => {
            vec![(Err("the rows of the board differ in length".to_owned()), Notes::default())]
        }
        count => grid
            .chunks(if count % each == 0 { each } else { count })
            .map(|rows| reading.board(&rectangle(rows), habit))
            .collect(),
    };
    let is_board =
        |(game, _): &Found| game.as_ref().is_ok_and(|game| game.position().outcome().is_none());
    let is_whole =
        is_framed && grid.len() >= Size::MIN_SIDE && found.iter().all(|(game, _)| game.is_ok());
    if !is_sure(&parts) && !is_whole {
        match reading.form {
            Form::Auto | Form::Scored if !found.iter().all(is_board) => return None,
            Form::Auto | Form::Scored
                if parts.iter().all(|part| !matches!(part, Part::Row(_, false))) =>
            {
                found = vec![(Err("these lines may be moves or a board: say --input moves or --input rows-down".to_owned()), Notes::default())];
            }
            _ => (),
        }
    }
    (1..parts.len()).for_each(|_| drop(source.next()));
    // Under its board, quatre's own `d` prints the FEN and whose turn it is.
    if let Some(game) =
        source.take_if(false, |line| line.starts_with("fen ").then(|| reading.game(line)))
    {
        found.pop();
        found.push((game, Notes::default()));
    }
    source.take_if(false, |line| {
        (line.contains(" to move") || line.starts_with("game over")).then_some(())
    });
    Some(found)
}
