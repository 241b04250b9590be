//! Finds boards that are printed with a line for each row, and the lines around them that state their size and mover.

use std::io::Read;

use quatre_board::Size;
use quatre_platform::message;
use quatre_platform::text::{MAX_LINE, quoted};

use super::{Finder, is_title};
use crate::reading::cells::{self, are_labels, is_rule, symbols};
use crate::reading::pick::{Printed, Record};
use crate::reading::read::{Rectangle, Terms, fields};
use crate::reading::settings::Form;

/// The most lines of printed boards that are examined at once. A longer run of rows is read in several batches.
const MAX_LINES: usize = 8 * Size::MAX_SIDE;
/// A line that gives a board's size or number is shorter than this.
const SIZE_LINE: usize = 12;

/// The conventions that a file's printed boards have followed so far.
pub struct Conventions {
    size: Size,
    /// Whether the file names the player to move on a line before each board. `movers_follow` is for a line after it.
    movers_lead: bool,
    movers_follow: bool,
    /// Whether the last record was a board for which no line named the player to move.
    is_after_board: bool,
}

impl Conventions {
    pub fn new(size: Size) -> Conventions {
        Conventions { size, movers_lead: false, movers_follow: false, is_after_board: false }
    }
}

/// The role that a line could have in a printed board.
#[derive(Clone, PartialEq)]
enum Part {
    /// A line of the frame, such as `-------`, or an empty row if the other rows use the same symbol.
    Rule(Vec<String>),
    Labels,
    /// The cells of a row, and whether the line could also be read as moves.
    Row(Vec<String>, bool),
}

/// Tells quickly whether a line is moves without separators, such as `4453`, as most lines of most files are.
fn is_packed(line: &str) -> bool {
    let mut digits = line.bytes().skip(1).take_while(u8::is_ascii_digit);
    digits.any(|digit| digit > b'2') && !line.as_bytes().windows(3).any(|three| three == b"123")
}

fn part(line: &str, terms: Terms<'_>) -> Option<Part> {
    let (line, width) = (line.trim(), terms.size.width());
    if is_packed(line)
        || line.len() > 300
        || line.starts_with("[[")
        || line.contains(['/', '{', '#'])
    {
        return None;
    }
    let cells = cells::row(line);
    let used = symbols(cells.iter().skip(usize::from(cells.len() == width + 1)));
    match () {
        _ if is_rule(line) => Some(Part::Rule(cells)),
        _ if are_labels(&cells) && cells.len() >= width => Some(Part::Labels),
        _ if !(Size::MIN_SIDE..=Size::MAX_SIDE + 1).contains(&cells.len())
            || used.len() > 3
            || used.iter().any(|cell| cell.contains(':')) =>
        {
            None
        }
        _ => {
            let is_moves = terms.may_be_moves(line);
            let is_row =
                !is_moves || used.iter().all(|symbol| ["0", "1", "2", "-1", "b"].contains(symbol));
            is_row.then(|| Part::Row(cells.clone(), is_moves))
        }
    }
}

impl Part {
    fn cells(&self) -> Option<&Vec<String>> {
        if let Part::Row(cells, _) = self { Some(cells) } else { None }
    }

    /// Tells whether the line is certainly a row of a board, because it holds a symbol that cannot be a move.
    fn is_sure(&self, terms: Terms<'_>) -> bool {
        matches!(self, Part::Row(cells, false) if cells.iter().any(|cell| cell == "0" || !terms.may_be_moves(cell)))
    }
}

/// Returns the symbol of the player to move from a line such as `2`, `X to move`, `Player 1's turn` or `Next: O`.
fn mover_in(line: &str) -> Option<String> {
    let line = line.to_lowercase().replace("'s ", " ");
    let words: Vec<&str> = line
        .split([' ', '\t', ':', '=', '(', ')', '.', ',', ';'])
        .filter(|word| !["", "player", "is", "it"].contains(word))
        .collect();
    Some(cells::symbol(match words[..] {
        [symbol] if symbol.trim_start_matches('-').chars().count() == 1 => symbol,
        [.., symbol, "to", "move" | "play"] | [symbol, "turn" | "next"] => symbol,
        ["next" | "current" | "mover", symbol] | ["to", "move" | "play", symbol] => symbol,
        ["turn", symbol] if symbol.parse::<u8>().is_err() => symbol,
        _ => return None,
    }))
}

impl Finder<dyn Read + '_> {
    /// Queues the printed boards that begin at `line`, or just after it if it is their heading. Returns whether it consumed
    /// lines.
    pub(super) fn printed(&mut self, number: usize, line: &str) -> bool {
        if line.len() >= SIZE_LINE
            && is_packed(line)
            && line.bytes().all(|byte| byte.is_ascii_digit())
        {
            self.boards.is_after_board = false;
            return false;
        }
        let reading = self.reading.clone();
        let mut terms = Terms { size: self.boards.size, ..Terms::new(&reading) };
        if matches!(terms.form, Form::Moves | Form::Fen)
            || self.wants_table()
            || line.trim().is_empty()
        {
            return false;
        }
        // This line names the mover of a board that has already been returned, so it comes too late.
        if std::mem::take(&mut self.boards.is_after_board) && mover_in(line).is_some() {
            self.source.skip_lines(1);
            self.boards.movers_follow = true;
            let cause =
                message!("{text} follows a board that was sent without it", text = quoted(line));
            self.push(number, Record::Bad(cause));
            return true;
        }
        if part(line, terms).is_some() {
            return self.boards_from(0, number, terms, None);
        }
        let side = |word: &str| word.parse().ok().filter(|&n| n <= Size::MAX_SIDE);
        let sides = || -> Option<Vec<usize>> {
            fields(&line.replace(['x', 'X', '×'], " ")).into_iter().map(side).collect()
        };
        let numbers = (line.len() < SIZE_LINE).then(sides).flatten().unwrap_or_default();
        let mut mover = (line.len() < 40).then(|| mover_in(line)).flatten();
        if numbers.is_empty()
            && mover.is_none()
            && !(line.contains(char::is_alphabetic)
                && is_title(line, terms.size)
                && !terms.may_be_moves(line))
        {
            return false;
        }
        let ahead =
            (1..4).map_while(|index| Some((index, self.source.peek(index, MAX_LINE, false)?)));
        let Some((index, next)) = { ahead }.find(|(_, next)| !next.trim().is_empty()) else {
            return false;
        };
        if let [a, b, ref rest @ ..] = numbers[..] {
            let (width, height) = if cells::row(&next).len() == b { (b, a) } else { (a, b) };
            let connect =
                rest.iter().copied().find(|&number| number > 2).unwrap_or(terms.size.connect());
            let Ok(size) = Size::new(width, height, connect) else { return false };
            (terms.size, mover) =
                (size, rest.iter().find(|&&number| number <= 2).map(usize::to_string));
        }
        let begins =
            part(&next, terms).is_some_and(|part| part.cells().is_none() || part.is_sure(terms));
        begins && self.boards_from(index, number, terms, mover)
    }

    /// Classifies the run of lines that could belong to printed boards, starting `index` lines ahead, without consuming them.
    fn parts(&mut self, index: usize, terms: Terms<'_>) -> Vec<Part> {
        let mut parts: Vec<Part> = Vec::new();
        while parts.len() < MAX_LINES {
            let rows: Vec<usize> = parts.iter().filter_map(Part::cells).map(Vec::len).collect();
            let is_due = parts.iter().any(|part| part.is_sure(terms))
                && rows.len() < terms.size.height()
                && rows[0].abs_diff(terms.size.width()) <= 1;
            let next = self.source.peek(index + parts.len(), MAX_LINE, is_due && rows.len() > 1);
            match next.and_then(|line| part(&line, terms)) {
                Some(Part::Labels) if rows.is_empty() && !parts.is_empty() => break,
                Some(Part::Row(cells, _))
                    if !is_due && rows.first().is_some_and(|&width| width != cells.len()) =>
                {
                    break;
                }
                Some(part) if rows.is_empty() || parts.last() != Some(&Part::Labels) => {
                    parts.push(part)
                }
                _ => break,
            }
        }
        parts
    }

    /// Queues the printed boards that begin `index` lines ahead. Returns whether it consumed lines.
    fn boards_from(
        &mut self,
        index: usize,
        number: usize,
        terms: Terms<'_>,
        mover: Option<String>,
    ) -> bool {
        let (size, mut parts) = (terms.size, self.parts(index, terms));
        let rows: Vec<Vec<String>> = parts.iter().filter_map(Part::cells).cloned().collect();
        let as_row = |part: &Part| match (part, rows.first()) {
            (Part::Rule(cells), None) if cells.len() == size.width() => Some(cells.clone()),
            (Part::Rule(cells), Some(first))
                if cells.len() == first.len() && rows.concat().contains(&cells[0]) =>
            {
                Some(cells.clone())
            }
            _ => part.cells().cloned(),
        };
        if parts.len() == MAX_LINES {
            let count = |parts: &[Part]| parts.iter().filter_map(as_row).count();
            let whole = count(&parts) / size.height() * size.height();
            parts.truncate(
                (1..MAX_LINES).find(|&end| count(&parts[..end]) == whole).unwrap_or(MAX_LINES),
            );
        }
        let mut grid: Vec<Vec<String>> = parts.iter().filter_map(as_row).collect();
        if grid.len() < 2 {
            let is_frame = grid.is_empty() && index == 0 && !parts.contains(&Part::Labels);
            self.source.skip_lines(usize::from(is_frame));
            return is_frame;
        }
        let has_row_labels = grid.iter().all(|row| row.len() == size.width() + 1)
            && symbols(grid.iter().map(|row| &row[0])).len() > 3;
        grid.iter_mut().filter(|_| has_row_labels).for_each(|row| drop(row.remove(0)));
        let layout = (parts.contains(&Part::Labels) && !has_row_labels).then_some(Form::RowsDown);
        let each = if grid[0].len() == size.height() { size.width() } else { size.height() };
        let boards: Vec<_> = grid
            .chunks(if grid.len().is_multiple_of(each) { each } else { grid.len() })
            .map(|rows| Rectangle { layout, ..Rectangle::of_rows(rows) })
            .collect();

        // Lines of nothing but 1 and 2 may be moves.
        let is_framed = grid.len() >= Size::MIN_SIDE && parts.len() > grid.len();
        let is_sure = parts.iter().any(|part| part.is_sure(terms))
            || !matches!(terms.form, Form::Auto | Form::Scored);
        let is_board = |board: &Rectangle| board.fits(terms, is_framed);
        if !is_sure && !boards.iter().all(is_board) {
            return false;
        }
        self.source.skip_lines(index + parts.len());
        if !is_sure && !is_framed && parts.iter().all(|part| !matches!(part, Part::Row(_, false))) {
            let doubt = message!(
                "these lines may be moves or a board: say --input moves or --input rows-down"
            );
            self.push(number, Record::Bad(doubt));
            return true;
        }
        // Under its board, quatre's own `d` prints the FEN and whose turn it is.
        let fen = self
            .take_if(false, |line| line.starts_with("fen ").then(|| Record::Line(line.to_owned())));
        self.take_if(false, |line| line.starts_with("game over").then_some(()));
        (self.boards.size, self.boards.movers_lead) =
            (size, self.boards.movers_lead || mover.is_some());
        let mut movers = vec![None; boards.len()];
        movers[0] = mover;
        if !self.boards.movers_lead {
            self.take_if(false, |line| line.trim().is_empty().then_some(()));
            let after = self.take_if(self.boards.movers_follow, mover_in);
            (self.boards.movers_follow, self.boards.is_after_board) =
                (after.is_some(), after.is_none());
            movers[boards.len() - 1] = after;
        }
        let mut records: Vec<_> = boards
            .into_iter()
            .zip(movers)
            .map(|(board, mover)| Record::Printed(Printed { board, size, mover }))
            .collect();
        fen.into_iter().for_each(|fen| *records.last_mut().expect("there is a board") = fen);
        records.into_iter().for_each(|record| self.push(number + index, record));
        true
    }
}
