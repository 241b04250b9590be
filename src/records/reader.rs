//! A whole file of positions: its title, its header, its comments and its lines.

use std::io::{self, BufRead};

use super::line::{Form, Reading, fields};
use super::sheet::{self, Sheet};
use crate::board::notation::grid;
use crate::board::{Game, Size};
use crate::text::{Lines, MAX_LINE, quoted};

/// How many lines of title and header may come before the first position.
const MAX_TITLES: usize = 4;

/// What a line turned out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// A position, with the moves to it if they were given.
    Game(Game),
    /// A choice that the reader made, and that its user should know of.
    Warning(String),
    /// A line that cannot be read. The others are not affected.
    Error(String),
}

/// The items of a file, each with the number of its line, in constant memory.
pub struct Reader<R> {
    lines: Lines<R>,
    reading: Reading,
    number: usize,
    table: Option<Sheet>,
    /// The lines that were skipped as titles, until a position follows them.
    titles: Vec<(usize, String)>,
    has_begun: bool,
    has_warned: bool,
    has_ended: bool,
    ready: std::collections::VecDeque<(usize, Item)>,
}

impl<R: BufRead> Reader<R> {
    /// A reader of `input`.
    pub fn new(input: R, reading: Reading) -> Reader<R> {
        Reader {
            lines: Lines::new(input),
            reading,
            number: 0,
            table: None,
            titles: Vec::new(),
            has_begun: false,
            has_warned: false,
            has_ended: false,
            ready: Default::default(),
        }
    }

    fn push(&mut self, item: Item) {
        self.ready.push_back((self.number, item));
    }

    /// Ends the file with an error that holds for all its lines.
    fn give_up(&mut self, number: usize, cause: String) {
        self.ready.push_back((number, Item::Error(cause)));
        self.has_ended = true;
    }

    fn read_line(&mut self) -> io::Result<()> {
        self.number += 1;
        match self.lines.next().transpose()? {
            None => self.end(),
            Some(Err(error)) if !is_blank(error.text()) => {
                self.push(Item::Error(error.to_string()))
            }
            Some(Ok(line)) if !is_blank(&line) => match self.table {
                Some(table) => self.row(table, line)?,
                None => self.line(line.trim_end()),
            },
            Some(_) => (),
        }
        Ok(())
    }

    /// Without a position after them, titles were bad lines.
    fn end(&mut self) {
        self.has_ended = true;
        for (number, title) in std::mem::take(&mut self.titles) {
            let cause = match self.reading.parse_field(&title, false) {
                Err(error) if !self.wants_table() => error.to_string(),
                _ => self.no_column(),
            };
            self.ready.push_back((number, Item::Error(cause)));
        }
    }

    fn wants_table(&self) -> bool {
        self.reading.form == Form::Table || self.reading.column.is_some()
    }

    fn no_column(&self) -> String {
        match &self.reading.column {
            Some(name) => format!("no header has a column {}", quoted(name)),
            None => "no column has a usual name, such as moves or position: name one with --column"
                .to_owned(),
        }
    }

    fn row(&mut self, table: Sheet, mut row: String) -> io::Result<()> {
        let number = self.number;
        let cell = loop {
            if let Some(cell) = table.cell(&row) {
                break cell;
            }
            // A quoted field may hold line breaks.
            match self.lines.next().transpose()? {
                Some(Ok(line)) if row.len() < MAX_LINE => {
                    (row, self.number) = (row + "\n" + &line, self.number + 1)
                }
                _ => break Err(format!("a quote is still open on line {}", self.number)),
            }
        };
        let game = cell.and_then(|cell| {
            self.reading.parse_field(&cell, true).map_err(|error| error.to_string())
        });
        self.ready.push_back((number, game.map_or_else(Item::Error, Item::Game)));
        Ok(())
    }

    fn line(&mut self, line: &str) {
        let text = if line.trim_start().starts_with('{') {
            line
        } else {
            line.split('#').next().unwrap_or(line)
        }
        .trim();
        let parsed = self.reading.parse_field(text, false);
        if !self.has_begun && self.prelude(line, parsed.is_ok()) {
            return;
        }
        self.has_begun = true;
        for (number, title) in std::mem::take(&mut self.titles) {
            self.ready.push_back((
                number,
                Item::Warning(format!("skipped {} as a title", quoted(&title))),
            ));
        }
        if !self.has_warned
            && parsed.as_ref().is_ok_and(|game| self.reading.could_be_two_moves(text, game))
        {
            self.has_warned = true;
            let advice = "for two moves, say --input moves; to silence this, --input scored";
            self.push(Item::Warning(format!(
                "read {} as a move and a score; {advice}",
                quoted(text)
            )));
        }
        self.push(parsed.map_or_else(|error| Item::Error(error.to_string()), Item::Game));
    }

    /// Deals with a line that may come before the positions. Returns whether it did.
    fn prelude(&mut self, line: &str, is_position: bool) -> bool {
        let may_be_header = self.wants_table() || !line.trim_start().starts_with('{');
        match Sheet::new(line, self.reading.column.as_deref()) {
            Ok(Some(table)) if may_be_header && (table.columns() > 1 || self.wants_table()) => {
                self.table = Some(table);
                self.titles.clear();
                return true;
            }
            // One word over lines of any kind.
            Ok(Some(_)) => return true,
            Err(cause) if may_be_header => {
                self.give_up(self.number, cause);
                return true;
            }
            _ => (),
        }
        if !is_position && is_title(line, self.reading.size) && self.titles.len() < MAX_TITLES {
            self.titles.push((self.number, line.trim().to_owned()));
            return true;
        }
        // Under a header of unknown names, the first field need not be the position.
        let is_header = |(_, title): &&(usize, String)| {
            let shape = sheet::shape(title);
            let named =
                title.split(char::from(shape.0)).filter(|name| !name.trim().is_empty()).count();
            shape == sheet::shape(line) && named > 1 && named < self.reading.size.cells()
        };
        let header =
            self.titles.last().filter(is_header).filter(|_| self.reading.form == Form::Auto);
        if let Some(number) =
            header.map(|&(number, _)| number).or(self.wants_table().then_some(self.number))
        {
            self.give_up(number, self.no_column());
        }
        self.has_ended
    }
}

/// Whether a line holds nothing, or only a comment.
fn is_blank(line: &str) -> bool {
    let text = line.trim_start().trim_start_matches('"');
    fields(line).is_empty() && !line.contains('[')
        || text.starts_with('#')
        || text.starts_with("//")
}

/// Whether a line has a word that no notation has, rather than a slip in a position.
fn is_title(line: &str, size: Size) -> bool {
    let is_word = |word: &str| {
        let is_prose = word.to_lowercase().chars().any(|c| !"abcdefgxoryp".contains(c));
        word.chars().count() >= 2 && is_prose && !word.eq_ignore_ascii_case("startpos")
    };
    let first = fields(line).first().copied().unwrap_or_default();
    let is_position = first.starts_with(['{', '.'])
        || first.contains('/')
        || first.starts_with(|c: char| c.is_ascii_digit()) && !line.contains(' ');
    !is_position
        && !grid::is_cell_list(line, size)
        && !first.eq_ignore_ascii_case("startpos")
        && line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = (usize, Item);

    fn next(&mut self) -> Option<(usize, Item)> {
        while self.ready.is_empty() && !self.has_ended {
            if let Err(error) = self.read_line() {
                self.give_up(self.number, error.to_string());
            }
        }
        self.ready.pop_front()
    }
}
