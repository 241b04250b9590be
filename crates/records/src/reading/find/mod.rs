//! The first step of reading: cuts a file into records. A bad record is consumed whole, so none of its lines becomes a record.

mod brackets;
mod printed;
mod source;
mod table;

use std::collections::VecDeque;
use std::io::Read;

use quatre_board::Size;
use quatre_board::notation::moves::is_separator;
use quatre_platform::message;
use quatre_platform::text::{MAX_LINE, TextError, quoted};
use source::Source;
use table::Table;

use super::pgn::{self, Tagged};
use super::pick::{Header, Record, link};
use super::read::{Clues, RESULTS, Rectangle, Terms, fields, without_result};
use super::settings::{Form, Reading};

/// How many lines of title may come before the first position.
const MAX_TITLES: usize = 4;
/// The error values of spreadsheets, which begin with `#` but must not be skipped as comments.
const SHEET_ERRORS: [&str; 6] = ["#N/A", "#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

/// Cuts a file into records, each with the number of its first line.
pub struct Finder<R: ?Sized> {
    reading: Reading,
    table: Option<Table>,
    /// Whether the next record is an item of a JSON list whose opening bracket has been read.
    is_in_list: bool,
    boards: printed::Conventions,
    titles: Vec<(usize, String)>,
    has_begun: bool,
    has_ended: bool,
    found: VecDeque<(usize, Record)>,
    pub source: Source<R>,
}

impl<R: Read> Finder<R> {
    pub fn new(input: R, reading: Reading) -> Finder<R> {
        Finder {
            source: Source::new(input, reading.is_live),
            boards: printed::Conventions::new(reading.size),
            reading,
            table: None,
            is_in_list: false,
            titles: Vec::new(),
            has_begun: false,
            has_ended: false,
            found: VecDeque::new(),
        }
    }
}

impl Finder<dyn Read + '_> {
    /// Returns the next record and its line number. Unless `must` is set, it does not wait for live input that has not arrived.
    pub fn next(&mut self, must: bool) -> Option<(usize, Record)> {
        while self.found.is_empty() && !self.has_ended && (must || self.source.is_flowing()) {
            if self.is_in_list { self.list_item() } else { self.line() }
        }
        self.found.pop_front()
    }

    fn push(&mut self, number: usize, record: Record) {
        (self.has_begun, self.has_ended) = (true, matches!(record, Record::Fatal(_)));
        let titles = self.titles.drain(..).filter(|_| !matches!(record, Record::Fatal(_)));
        self.found.extend(titles.map(|(number, title)| (number, Record::Title(title))));
        if let (Record::Json(json), Some(path)) = (&record, &self.reading.column)
            && let Some(records) = brackets::listed(json, path, self.reading.size)
        {
            return self.found.extend(records.into_iter().map(|json| (number, Record::Json(json))));
        }
        self.found.push_back((number, record));
    }

    /// Passes the next line to `wanted`, and consumes the line if that returns a value. `must` allows waiting for live input.
    fn take_if<T>(&mut self, must: bool, wanted: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        wanted(&self.source.peek(0, MAX_LINE, must)?).inspect(|_| self.source.skip_lines(1))
    }

    /// Queues the record that begins on the next line, or skips the line if it is blank, a title or a header.
    fn line(&mut self) {
        let number = self.source.line;
        let Some(line) = self.source.peek(0, MAX_LINE, true) else { return self.end() };
        let (text, is_pons) = (line.trim(), self.reading.form == Form::Pons);
        let is_binary = !self.has_begun && line.contains(|c: char| c.is_control() && c != '\t');
        let record = match () {
            _ if is_binary && line.contains(['\0', char::REPLACEMENT_CHARACTER]) => {
                Record::Fatal(message!("the file is not text: unpack it, or save it as UTF-8"))
            }
            _ if is_pons => {
                Record::Line(if text.is_empty() { "startpos" } else { text }.to_owned())
            }
            // A frame's empty row has nothing but bars.
            _ if self.table.is_none() && self.printed(number, &line) => return,
            _ if is_blank(&line) => return self.source.skip_lines(1),
            _ if self.table.is_some() => return self.row(number),
            _ if pgn::tag(text).is_some() => return self.tagged_game(number),
            _ if brackets::opens(text) => return self.bracketed(number, &line),
            _ if line.len() > MAX_LINE => Record::Bad(TextError::TooLong(line).into()),
            _ if text.starts_with("1.") => {
                return self.numbered_moves(number, without_comment(text));
            }
            _ if !self.has_begun && self.prelude(number, &line) => return,
            _ if without_comment(text).contains(char::REPLACEMENT_CHARACTER) => {
                Record::Bad(TextError::NotText(line).into())
            }
            _ => Record::Line(without_comment(text).to_owned()),
        };
        self.push(number, record);
        self.source.skip_lines(usize::from(!self.has_ended));
    }

    /// Finishes the file. Lines that were held back as titles become records after all, since no record followed them.
    fn end(&mut self) {
        for (number, title) in std::mem::take(&mut self.titles) {
            let record = if self.wants_table() { self.no_column() } else { Record::Line(title) };
            self.push(number, record);
        }
        self.found.extend(self.source.failure.take().map(|cause| (1, Record::Fatal(cause))));
        self.has_ended = true;
    }

    fn wants_table(&self) -> bool {
        self.reading.form == Form::Table || self.reading.column.is_some()
    }

    fn no_column(&self) -> Record {
        Record::Fatal(match &self.reading.column {
            Some(name) => message!("no header has a column {text}", text = quoted(name)),
            None => message!(
                "no column has a usual name, such as moves or position: name one with --column"
            ),
        })
    }

    /// Handles `line` if it is a title or a table's header, which may come before the first position. Returns whether it was.
    fn prelude(&mut self, number: usize, line: &str) -> bool {
        let (shape, names) = table::split(line, self.reading.column.is_some());
        let text = without_comment(line.trim());
        let is_position =
            Terms::new(&self.reading).text(text, false, &mut Clues::default()).is_ok();
        // Under a header of unknown names, the first field need not be the position.
        let is_header = |(_, title): &&(usize, String)| {
            let (above, words) = table::split(title, false);
            let named = words.iter().filter(|name| !name.is_empty()).count();
            // A header that only names a board's cells can be skipped, unless it has other fields that are to be kept.
            let cells = self.reading.size.cells();
            (above, words.len()) == (shape, names.len())
                && named > 1
                && (named < cells || named > cells && self.reading.keep)
        };
        let unknown =
            self.titles.last().filter(is_header).filter(|_| self.reading.form == Form::Auto);
        let unknown = unknown.map(|title| title.0).or(self.wants_table().then_some(number));
        match Header::new(names, &self.reading) {
            _ if text.to_lowercase().starts_with("@relation ") => {
                let cause = message!("ARFF is not read: save the table as CSV");
                self.push(number, Record::Fatal(cause));
            }
            Err(cause) => self.push(number, Record::Fatal(cause)),
            Ok(Some(header)) => {
                self.source.skip_lines(usize::from(header.is_named));
                // A header of one word, such as `moves`, does not make a table: the lines below it may have any form.
                if header.columns() > 1 || self.wants_table() {
                    self.titles.clear();
                    self.table = Some(Table::new(shape, header));
                }
            }
            Ok(None)
                if !is_position
                    && is_title(text, self.reading.size)
                    && self.titles.len() < MAX_TITLES =>
            {
                self.titles.push((number, text.to_owned()));
                self.source.skip_lines(1);
            }
            Ok(None) => return unknown.map(|number| self.push(number, self.no_column())).is_some(),
        }
        true
    }

    fn row(&mut self, number: usize) {
        if let Some(record) = self.table.as_mut().map(|table| table.row(&mut self.source)) {
            self.push(number, record);
        }
    }

    /// Queues the PGN game that begins on line `number`.
    fn tagged_game(&mut self, number: usize) {
        let mut game = Tagged::default();
        while !game.is_whole() && self.take_if(true, |line| game.add(line).then_some(())).is_some()
        {
            if game.bytes > pgn::MAX_GAME {
                let cause =
                    message!("the game is larger than {most} kB", most = pgn::MAX_GAME >> 10);
                return self.push(number, Record::Fatal(cause));
            }
        }
        self.push(number, Record::Game(game));
    }

    /// Queues a game with numbered turns, such as `1. d1 d2 2. e1`, including the following lines that continue it.
    fn numbered_moves(&mut self, number: usize, first: &str) {
        let turn = |word: &str| word.split_once('.')?.0.parse::<usize>().ok();
        let ends = |text: &str| RESULTS.iter().any(|result| text.ends_with(result));
        let goes_on = |line: &str| {
            let turn = line.split_whitespace().find_map(turn);
            let is_last = turn.is_none() && line.split_whitespace().count() <= 3 && ends(line);
            (turn > Some(1) || is_last).then(|| line.to_owned())
        };
        let mut text = first.to_owned();
        self.source.skip_lines(1);
        while text.len() < pgn::MAX_GAME
            && !ends(&text)
            && let Some(line) = self.take_if(false, goes_on)
        {
            text.extend([" ", line.trim()]);
        }
        let turns = text.split_whitespace().filter_map(turn).max().unwrap_or(0);
        let moves = pgn::main_line(&without_result(&text).replace(';', " ")).0.join(" ");
        let doubt = message!(
            "these numbered lines are no turns of two moves: if each is a position, remove the numbers"
        );
        let is_game = text == first || fields(&moves).len().div_ceil(2) == turns;
        self.push(number, if is_game { Record::Line(text) } else { Record::Bad(doubt) });
    }
}

fn without_comment(line: &str) -> &str {
    if !line.contains('#') || link(line).is_some() {
        line
    } else {
        line.split('#').next().unwrap_or(line).trim()
    }
}

/// Tells whether a line is empty, or holds only separators, a comment or a Markdown code fence.
fn is_blank(line: &str) -> bool {
    let text = line.trim_start().trim_start_matches('"');
    line.chars().all(|c| is_separator(c) || c == '"') && !line.contains('[')
        || text.starts_with('#') && !SHEET_ERRORS.iter().any(|error| text.starts_with(error))
        || text.starts_with("//")
        || text.starts_with("```")
}

/// Tells whether a line is prose, such as a title, rather than a mistyped position. Prose has a word that no notation uses.
pub fn is_title(line: &str, size: Size) -> bool {
    let is_word = |word: &str| {
        let is_prose = word.to_lowercase().chars().any(|c| !"abcdefgxoryp".contains(c));
        word.chars().count() >= 2 && is_prose && !word.eq_ignore_ascii_case("startpos")
    };
    let first = fields(line).first().copied().unwrap_or_default();
    let is_position = first.starts_with(['{', '.'])
        || first.contains('/')
        || first.eq_ignore_ascii_case("startpos")
        || first.starts_with(|c: char| c.is_ascii_digit()) && !line.contains(' ');
    !is_position
        && line.split(|c: char| !c.is_alphabetic()).any(is_word)
        && Rectangle::of_text(line, size).is_none()
}
