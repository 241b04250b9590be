//! A whole file of positions: its title, its header, its comments and its records.

use std::collections::VecDeque;
use std::io::BufRead;

use quatre_board::notation::ParseError;
use quatre_board::notation::moves::is_separator;
use quatre_board::{Game, Position, Size};
use quatre_platform::text::{MAX_LINE, TextError, printable, quoted};

use super::board::{Habit, Rectangle};
use super::moves::fields;
use super::settings::{Form, Found, Notes, Reading};
use super::sheet::{self, Sheet};
use super::source::Source;
use super::{blocks, field, json, pgn};

/// How many lines of title and header may come before the first position.
const MAX_TITLES: usize = 4;
/// A file is in no known form when it has more bad records than this and no good one.
const FEW_ERRORS: usize = 3;
/// That is taken for certain after this many.
const MAX_ERRORS: usize = 1000;

/// What a spreadsheet writes in a cell that has failed, which is no comment.
const SHEET_ERRORS: [&str; 6] = ["#N/A", "#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

/// What a record turned out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// A position, with the moves to it if they were given.
    Game(Game, Notes),
    /// A record that cannot be read, and why. The others are not affected.
    Error(String, Notes),
    /// A choice that the reader made, and that its user should know of. It is no record.
    Warning(String),
}

/// The items of a file, each with the number of its first line, in constant memory.
pub struct Reader<R> {
    source: Source<R>,
    reading: Reading,
    sheet: Option<Sheet>,
    habit: Habit,
    /// The lines that were skipped as titles, until a record follows them.
    titles: Vec<(usize, String)>,
    has_begun: bool,
    /// Whether any record was a game. Until then, errors are held back.
    is_known: bool,
    has_warned: bool,
    has_ended: bool,
    ready: VecDeque<(usize, Item)>,
}

impl Reading {
    /// The one position that `text` is, in any form. A score may follow its moves only if the form
    /// says so.
    ///
    /// ```
    /// let board = "0000000\n0000000\n0000000\n0000000\n0002000\n0021100";
    /// assert_eq!(quatre::records::Reading::default().parse(board)?.position(), "4453".parse()?);
    /// # Ok::<(), quatre::ParseError>(())
    /// ```
    pub fn parse(&self, text: &str) -> Result<Game, ParseError> {
        let text = text.trim();
        if !text.contains('\n') && pgn::tag(text).is_none() {
            return self
                .field(text, self.form != Form::Scored, &mut Habit::default())
                .0
                .map_err(ParseError::text);
        }
        let items = Reader::new(text.as_bytes(), Reading { is_live: false, ..self.clone() });
        let mut records = items.filter(|(_, item)| !matches!(item, Item::Warning(_)));
        match (records.next(), records.next()) {
            (Some((_, Item::Game(game, _))), None) => Ok(game),
            (Some((line, Item::Error(cause, _))), _) => {
                Err(ParseError::text(format!("line {line}: {cause}")))
            }
            (_, Some((line, _))) => Err(ParseError::text(format!(
                "one position is wanted, but another record begins on line {line}"
            ))),
            _ => Err(ParseError::text("there is no position in it")),
        }
    }
}

impl<R: BufRead> Reader<R> {
    /// A reader of `input`.
    pub fn new(input: R, reading: Reading) -> Reader<R> {
        Reader {
            source: Source::new(input, reading.is_live),
            is_known: reading.form == Form::Pons,
            reading,
            sheet: None,
            habit: Habit::default(),
            titles: Vec::new(),
            has_begun: false,
            has_warned: false,
            has_ended: false,
            ready: VecDeque::new(),
        }
    }

    fn push(&mut self, number: usize, (game, mut notes): Found) {
        self.has_begun = true;
        for (number, title) in std::mem::take(&mut self.titles) {
            self.ready.push_back((
                number,
                Item::Warning(format!("skipped {} as a title", quoted(&title))),
            ));
        }
        if let Some(doubt) =
            notes.doubt.take().filter(|_| !std::mem::replace(&mut self.has_warned, true))
        {
            self.ready.push_back((number, Item::Warning(doubt)));
        }
        self.is_known |= game.is_ok() || self.sheet.is_some();
        self.ready.push_back((
            number,
            match game {
                Ok(game) => Item::Game(game, notes),
                Err(cause) => Item::Error(printable(cause), notes),
            },
        ));
    }

    /// Ends the file with an error that holds for all its lines.
    fn give_up(&mut self, number: usize, cause: String) {
        self.ready.retain(|_| self.is_known);
        self.ready.push_back((number, Item::Error(printable(cause), Notes::default())));
        (self.has_ended, self.is_known) = (true, true);
    }

    fn read_record(&mut self) {
        let Some((number, line)) = self.source.next() else { return self.end() };
        if let Some(game) = line.as_ref().ok().and_then(|line| self.packed_moves(line)) {
            return self.push(number, (Ok(game), Notes::default()));
        }
        let failed = |error: &TextError| (Err(error.to_string()), Notes::default());
        match line {
            Ok(line) if self.reading.form == Form::Pons => {
                let found = self.reading.field(
                    Some(line.trim()).filter(|line| !line.is_empty()).unwrap_or("startpos"),
                    true,
                    &mut self.habit,
                );
                self.push(number, found);
            }
            Err(TextError::NotText(text))
                if !self.is_known && text.contains(|c: char| c.is_control() && c != '\t') =>
            {
                self.give_up(
                    number,
                    "the file is not text: unpack it, or save it as UTF-8".to_owned(),
                );
            }
            Err(TextError::TooLong(text)) if blocks::is_bracketed(&text) => {
                self.push(number, (Err(blocks::too_large()), Notes::default()))
            }
            Err(error) if !is_blank(error.text()) => self.push(number, failed(&error)),
            Ok(line) if line.len() > MAX_LINE && !blocks::is_bracketed(&line) => {
                self.push(number, failed(&TextError::TooLong(line)))
            }
            Ok(line) if self.sheet.is_some() && !is_blank(&line) => self.row(number, line),
            // A frame's empty row has nothing but bars.
            Ok(line)
                if self.sheet.is_none() && (!is_blank(&line) || line.matches('|').count() > 3) =>
            {
                self.lines(number, line.trim_end())
            }
            _ => (),
        }
    }

    /// The game of a line of digits that can be nothing else, as most lines of a large file are. A
    /// board has three symbols at most, and its labels count up.
    fn packed_moves(&self, line: &str) -> Option<Game> {
        let is_list = self.has_begun
            && self.sheet.is_none()
            && matches!(self.reading.form, Form::Auto | Form::Moves | Form::Scored | Form::Pons);
        let symbols = line.bytes().fold(0_u16, |symbols, byte| symbols | 1 << (byte & 15));
        let is_moves =
            symbols.count_ones() > 3 && (line.len() > Size::MAX_SIDE || !line.contains("123"));
        let mut game = Game::new(Position::new(self.reading.size));
        (is_list && is_moves && self.reading.notation.read_packed(line, &mut game)).then_some(game)
    }

    /// Without a record after them, titles were bad lines.
    fn end(&mut self) {
        for (number, title) in std::mem::take(&mut self.titles) {
            let cause = match self.reading.field(&title, false, &mut self.habit).0 {
                Err(cause) if !self.wants_table() => cause,
                _ => self.no_column(),
            };
            self.push(number, (Err(cause), Notes::default()));
        }
        let mut errors = self.ready.iter().filter_map(|(number, item)| {
            if let Item::Error(cause, _) = item { Some((*number, cause)) } else { None }
        });
        if let Some(((number, cause), FEW_ERRORS..)) =
            errors.next().map(|first| (first, errors.count())).filter(|_| !self.is_known)
        {
            self.give_up(
                number,
                format!(
                    "{cause}; no other line is a position either, so the file is in no known form"
                ),
            );
        }
        if let Some(cause) = self.source.failure.take().filter(|cause| !cause.is_empty()) {
            self.give_up(1, cause);
        }
        self.has_ended = true;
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

    fn row(&mut self, number: usize, mut row: String) {
        let found = loop {
            if let Some(found) = self
                .sheet
                .as_ref()
                .and_then(|sheet| sheet.record(&row, &self.reading, &mut self.habit))
            {
                break found;
            }
            // A quoted field may hold line breaks.
            match self.source.next() {
                Some((_, Ok(line))) if row.len() < MAX_LINE => row.extend(["\n", &line]),
                _ => break (Err("a quote is never closed".to_owned()), Notes::default()),
            }
        };
        self.push(number, found);
    }

    /// Reads the records that begin at `line`, outside a table.
    fn lines(&mut self, number: usize, line: &str) {
        let (Reader { source, reading, habit, .. }, first) = (&mut *self, line.trim_start());
        let may_be_board = !matches!(reading.form, Form::Moves | Form::Fen | Form::Table)
            && reading.column.is_none();
        let records = if pgn::tag(first).is_some() {
            vec![blocks::tagged_game(first, source, reading)]
        } else if let Some(boards) = (may_be_board && !first.starts_with("[["))
            .then(|| blocks::printed_boards(line, source, reading, habit))
            .flatten()
        {
            boards
        } else if blocks::is_bracketed(first) {
            match blocks::bracketed(first, source) {
                Ok(text) => match text
                    .starts_with('[')
                    .then(|| reading.json_list(json::parse(&text).ok()?))
                    .flatten()
                {
                    Some(list) => list.into_iter().map(|json| reading.json(json, habit)).collect(),
                    None => vec![reading.field(
                        if text.starts_with('{') { &text } else { without_comment(&text) },
                        false,
                        habit,
                    )],
                },
                Err(cause) => vec![(Err(cause), Notes::default())],
            }
        } else {
            let text = without_comment(first);
            let joined = text.starts_with("1.").then(|| blocks::numbered_moves(text, source));
            let (game, mut notes) = match joined.transpose() {
                Ok(joined) => reading.field(joined.as_deref().unwrap_or(text), false, habit),
                Err(cause) => (Err(cause), Notes::default()),
            };
            if game.as_ref().is_ok_and(|game| reading.could_be_two_moves(text, game)) {
                let advice = "for two moves, say --input moves; to silence this, --input scored";
                notes.doubt =
                    Some(format!("read {} as a move and a score; {advice}", quoted(text)));
            }
            if is_blank(line) || (!self.has_begun && self.prelude(number, line, game.is_ok())) {
                return;
            }
            vec![(game, notes)]
        };
        records.into_iter().for_each(|found| self.push(number, found));
    }

    /// Deals with a line that may come before the positions. Returns whether it did.
    fn prelude(&mut self, number: usize, line: &str, is_position: bool) -> bool {
        match Sheet::new(line, &self.reading) {
            Ok(Some(sheet)) if sheet.columns() > 1 || self.wants_table() => {
                self.sheet = Some(sheet);
                self.titles.clear();
                return true;
            }
            // One word over lines of any kind.
            Ok(Some(_)) => return true,
            Err(cause) => {
                self.give_up(number, cause);
                return true;
            }
            Ok(None) => (),
        }
        if !is_position && is_title(line, self.reading.size) && self.titles.len() < MAX_TITLES {
            self.titles.push((number, line.trim().to_owned()));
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
            header.map(|&(number, _)| number).or(self.wants_table().then_some(number))
        {
            self.give_up(number, self.no_column());
        }
        self.has_ended
    }
}

fn without_comment(line: &str) -> &str {
    if field::link(line).is_some() { line } else { line.split('#').next().unwrap_or(line).trim() }
}

/// Whether a line holds nothing, only a comment, or a fence of Markdown.
fn is_blank(line: &str) -> bool {
    let text = line.trim_start().trim_start_matches('"');
    line.chars().all(|c| is_separator(c) || c == '"') && !line.contains('[')
        || text.starts_with('#') && !SHEET_ERRORS.iter().any(|error| text.starts_with(error))
        || text.starts_with("//")
        || text.starts_with("```")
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
        && Rectangle::of_text(line, size).is_none()
        && !first.eq_ignore_ascii_case("startpos")
        && line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = (usize, Item);

    fn next(&mut self) -> Option<(usize, Item)> {
        while !self.has_ended
            && (self.ready.is_empty() || (!self.is_known && self.source.is_flowing()))
        {
            if self.ready.len() > MAX_ERRORS { self.end() } else { self.read_record() }
        }
        self.ready.pop_front()
    }
}
