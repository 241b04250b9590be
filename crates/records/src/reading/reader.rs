//! Reads a whole file of positions, and refuses a file whose records cannot be trusted.

use std::collections::{HashSet, VecDeque};
use std::io::Read;

use quatre_board::{Game, ParseError};
use quatre_platform::message;
use quatre_platform::text::{Message, quoted};

use super::find::{Finder, is_title};
use super::pick::{Record, parse_json};
use super::read::{Clues, Content, Field};
use super::settings::{Form, Notes, Reading};
use super::{pgn, pick};

/// The most records that are examined to learn a file's conventions before any is returned. `FIRST_BYTES` limits their size.
const FIRST_RECORDS: usize = 1000;
const FIRST_BYTES: usize = 4 << 20;
/// Up to this many bad records count as typing errors, and never cast doubt on the rest of the file.
const FEW_ERRORS: usize = 5;

/// A game, a bad record or a skipped line, as a [`Reader`] yields it from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// A position, with the moves to it if they were given.
    Game(Game, Notes),
    /// A record that cannot be read, with the reason. The file's other records are not affected.
    Error(Message, Notes),
    /// A warning about a line that is not a record and was skipped, such as a title.
    Warning(Message),
}

/// An iterator over the positions and games in a UTF-8 file, each with the number of its first line. It takes constant memory.
pub struct Reader<R: ?Sized> {
    reading: Reading,
    clues: Clues,
    has_begun: bool,
    is_refused: bool,
    ready: VecDeque<(usize, Item)>,
    // The input comes last, so that any `Reader<R>` coerces to `Reader<dyn Read>`, whose code is compiled only once.
    finder: Finder<R>,
}

impl Reading {
    /// Parses `text` as exactly one position, in any form that quatre reads. A score may follow the moves only if the form is
    /// [`Form::Scored`].
    ///
    /// ```
    /// let board = "0000000\n0000000\n0000000\n0000000\n0002000\n0021100";
    /// assert_eq!(quatre::records::Reading::default().parse(board)?.position(), "4453".parse()?);
    /// # Ok::<(), quatre::ParseError>(())
    /// ```
    pub fn parse(&self, text: &str) -> Result<Game, ParseError> {
        let text = text.trim();
        if !text.contains('\n') && pgn::tag(text).is_none() {
            let record = match text.starts_with('{') {
                true => parse_json(text).map_or_else(Record::Bad, Record::Json),
                false if self.column.is_some() && !text.starts_with('[') => {
                    Record::Bad(message!("--column is for a table or JSON"))
                }
                false => Record::Line(text.to_owned()),
            };
            let (mut field, _) = pick::field(record, self);
            if let Ok(Content::Text(_, is_alone)) = &mut field.content {
                *is_alone |= self.form != Form::Scored;
            }
            return field.read(self, &mut Clues::default()).map_err(ParseError::new);
        }
        let items = Reader::new(text.as_bytes(), Reading { is_live: false, ..self.clone() });
        let mut records = items.filter(|(_, item)| !matches!(item, Item::Warning(_)));
        Err(ParseError::new(match (records.next(), records.next()) {
            (Some((_, Item::Game(game, _))), None) => return Ok(game),
            (Some((line, Item::Error(cause, _))), _) => {
                message!("line {line}: {cause}", line, cause)
            }
            (_, Some((line, _))) => {
                message!("one position is wanted, but another record begins on line {line}", line)
            }
            _ => message!("there is no position in it"),
        }))
    }
}

impl<R: Read> Reader<R> {
    /// Creates a reader of the records in `input`, with the settings in `reading`.
    pub fn new(input: R, reading: Reading) -> Reader<R> {
        Reader {
            finder: Finder::new(input, reading.clone()),
            reading,
            clues: Clues::default(),
            has_begun: false,
            is_refused: false,
            ready: VecDeque::new(),
        }
    }
}

impl Reader<dyn Read + '_> {
    fn next_item(&mut self) -> Option<(usize, Item)> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.begin();
        }
        if self.is_refused || !self.ready.is_empty() {
            return self.ready.pop_front();
        }
        let (line, record) = self.finder.next(true)?;
        Some((line, self.item(self.picked(record))))
    }

    fn picked(&self, record: Record) -> Result<(Field, Notes), Message> {
        match record {
            Record::Title(title) => {
                Err(message!("skipped {text} as a title", text = quoted(&title)))
            }
            record => Ok(pick::field(record, &self.reading)),
        }
    }

    fn item(&mut self, picked: Result<(Field, Notes), Message>) -> Item {
        picked.map_or_else(Item::Warning, |(field, mut notes)| match field.read(&self.reading, &mut self.clues) {
            Ok(game) => {
                // A record names its players by their colours, so they follow if `--first` has changed those.
                if matches!(&field.content, Ok(Content::Game(own)) if own.start() != game.start()) {
                    notes.about.iter_mut().for_each(|about| about.swap_colours());
                }
                Item::Game(game, notes)
            }
            Err(cause) => Item::Error(cause, notes),
        })
    }

    /// Reads the first records twice: once to learn the file's conventions, and again to interpret each record by them.
    fn begin(&mut self) {
        let (mut first, mut is_table) = (Vec::new(), false);
        while first.len() < FIRST_RECORDS
            && self.finder.source.taken < FIRST_BYTES
            && let Some((line, record)) = self.finder.next(first.is_empty())
        {
            is_table |= matches!(record, Record::Row(..));
            first.push((line, self.picked(record)));
        }
        let fields = || first.iter().filter_map(|(_, picked)| Some(&picked.as_ref().ok()?.0));
        fields().for_each(|field| drop(field.read(&self.reading, &mut self.clues)));
        let has_rows = fields().any(|field| field.is_unscored_row);
        let is_words = |field: &&Field| matches!(&field.content, Ok(Content::Text(text, false)) if is_title(text, field.size));
        let is_log = 2 * fields().filter(is_words).count() > fields().count();
        self.clues.last = None;
        self.ready = first.into_iter().map(|(line, picked)| (line, self.item(picked))).collect();
        if let Some((line, cause)) =
            self.objection(is_table, has_rows, is_log).filter(|_| self.reading.form != Form::Pons)
        {
            (self.ready, self.is_refused) =
                ([(line, Item::Error(cause, Notes::default()))].into(), true);
        }
    }

    /// Returns a line number and a reason to refuse the whole file, if its first records suggest that it is being misread.
    fn objection(&self, is_table: bool, has_rows: bool, is_log: bool) -> Option<(usize, Message)> {
        let (mut games, mut errors) = (Vec::new(), Vec::new());
        for (line, item) in &self.ready {
            match item {
                Item::Game(game, _) => games.push(game),
                Item::Error(cause, _) => errors.push((*line, cause)),
                Item::Warning(_) => (),
            }
        }
        let is_untold = self.reading.form == Form::Auto;
        let is_one_move = |game: &&Game| game.moves().len() == 1 && game.start().plies() == 0;
        let has_repeats = || games.iter().collect::<HashSet<_>>().len() < games.len();
        if is_untold
            && games.len() > 1
            && games.iter().all(is_one_move)
            && (has_rows || has_repeats())
        {
            return Some((
                self.ready[0].0,
                message!(
                    "each record is one move, so they may be one game: put the moves of a game in one record or, if each is a position, say --input moves"
                ),
            ));
        }
        let zero = errors.iter().find(|(_, cause)| cause.contains("no column 0:"));
        let (line, cause) = *zero.or(errors.first())?;
        let reason = match games.len() {
            1.. if self.reading.notation.is_none() && self.clues.digits == [true, false] => {
                message!("if not, say --notation 1-7")
            }
            count if is_log && errors.len() > count.max(3) => {
                let advice = message!(
                    "this seems to be a log, or other text, since most of its lines are words: keep only the lines with positions"
                );
                return Some((line, advice));
            }
            0 if errors.len() > 3 && !is_table => message!("no other line is a position either"),
            count @ 1.. if is_untold && errors.len() > count.max(FEW_ERRORS) => {
                message!(
                    "most records are refused, so the others may be misread: check --size and --notation, or say their form with --input"
                )
            }
            _ => return None,
        };
        Some((line, message!("{cause}; {reason}", cause, reason)))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = (usize, Item);

    fn next(&mut self) -> Option<(usize, Item)> {
        <Reader<dyn Read + '_>>::next_item(self)
    }
}
