//! The checkpoint of a build: each result is appended as soon as it is known.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use quatre_board::{Position, Size};
use quatre_platform::text::printable;
use quatre_platform::{StoredFile, beside};
use quatre_solver::Score;

use super::entries::Entries;
use crate::book::error::BookError;
use crate::book::format::{self, Header, max_depth};
use crate::book::kinds::{JOURNAL, JOURNAL_MAGIC, claim};

const VERSION: u16 = 1;
const OPENING: usize = 13;
/// A number of 16 bytes, a tag, and three bytes of their checksum.
const RECORD: usize = 20;
const GOAL: i8 = -128;
const GAME: i8 = -127;

/// One step of a build.
#[derive(Clone, Copy)]
pub enum Record {
    /// What the book will say of itself.
    Goal(Header),
    /// A solved position. Its score is the tag.
    Entry(Position, Score),
    /// The game with this seed has given all its entries.
    Game(u64),
}

/// The journal beside a book.
pub struct Journal {
    file: File,
    stored: StoredFile,
}

impl Journal {
    /// Opens or starts the journal of `book`, and rids it of what a kill or damage has left.
    pub fn open(book: &Path, size: Size) -> Result<Journal, BookError> {
        let stored = claim(&beside(book, "journal"), JOURNAL)?;
        let file = BookError::at(stored.path(), || {
            let old = if stored.has_content() { fs::read(stored.path())? } else { Vec::new() };
            let kept = match board(&old) {
                Err(BookError::Truncated(..)) => Vec::new(),
                // Goals alone are no work, whatever board they were for.
                Ok(found)
                    if found != size
                        && sound_records(stored.path(), found, &old)
                            .all(|r| matches!(r, Record::Goal(_))) =>
                {
                    Vec::new()
                }
                found => {
                    BookError::unless_same(found?, size)?;
                    sound_records(stored.path(), size, &old).flat_map(Record::sealed).collect()
                }
            };
            let new = [format::opening(JOURNAL_MAGIC, VERSION, size), kept].concat();
            if new != old {
                stored.replace(|file| file.write_all(&new))?;
            }
            Ok(stored.append()?)
        })?;
        Ok(Journal { file, stored })
    }

    /// Appends a record in one write, which any thread may do.
    pub fn append(&self, record: Record) -> Result<(), BookError> {
        BookError::at(self.stored.path(), || Ok((&self.file).write_all(&record.sealed())?))
    }

    /// Adds what is recorded to `entries`, and returns the seeds of the finished games.
    pub fn replay(&self, entries: &mut Entries) -> Result<HashSet<u64>, BookError> {
        let path = self.stored.path();
        BookError::at(path, || replay(path, &fs::read(path)?, entries))
    }

    /// Deletes the journal, once the book holds all that it does.
    pub fn remove(self) -> Result<(), BookError> {
        let Journal { file, stored } = self;
        drop(file);
        BookError::at(stored.path(), || Ok(fs::remove_file(stored.path())?))
    }
}

/// The board of the journal with these bytes.
pub fn board(bytes: &[u8]) -> Result<Size, BookError> {
    format::read_opening(JOURNAL_MAGIC, VERSION, OPENING, bytes)
}

/// As [`Journal::replay`], from the bytes of the journal at `path`.
pub fn replay(path: &Path, bytes: &[u8], entries: &mut Entries) -> Result<HashSet<u64>, BookError> {
    let (size, mut games) = (board(bytes)?, HashSet::new());
    BookError::unless_same(size, entries.header.size)?;
    for record in sound_records(path, size, bytes) {
        match record {
            Record::Goal(goal) => {
                // A lower threshold wants more from the games that are done.
                if (1..entries.header.threshold).contains(&goal.threshold) {
                    games.clear();
                }
                entries.widen(goal)?;
            }
            Record::Entry(position, score) => entries.insert(&position, score)?,
            Record::Game(seed) => drop(games.insert(seed)),
        }
    }
    Ok(games)
}

impl Record {
    fn sealed(self) -> [u8; RECORD] {
        let (number, tag) = match self {
            Record::Goal(goal) => (u128::from(goal.threshold) << 64 | goal.depth as u128, GOAL),
            Record::Entry(position, score) => (position.key(), score.value() as i8),
            Record::Game(seed) => (seed.into(), GAME),
        };
        let mut bytes = [tag as u8; RECORD];
        bytes[..16].copy_from_slice(&number.to_le_bytes());
        let checksum = crc32fast::hash(&bytes[..17]).to_le_bytes();
        bytes[17..].copy_from_slice(&checksum[..3]);
        bytes
    }

    fn unsealed(size: Size, bytes: &[u8; RECORD]) -> Option<Record> {
        let (number, tag) = (u128::from_le_bytes(*bytes.first_chunk()?), bytes[16] as i8);
        let (depth, score) = (usize::from(number as u8), Score::new(tag.into()));
        let record = match tag {
            GOAL if depth > max_depth(size) => return None,
            GOAL => Record::Goal(Header { size, depth, threshold: (number >> 64) as u64 }),
            GAME => Record::Game(number as u64),
            _ => Record::Entry(format::entry(size, number, score)?, score),
        };
        (record.sealed() == *bytes).then_some(record)
    }
}

/// The records that are whole and undamaged. A damaged one may have been any game's entry, so then
/// no game counts as finished.
fn sound_records(path: &Path, size: Size, bytes: &[u8]) -> impl Iterator<Item = Record> {
    let records =
        || bytes[OPENING..].as_chunks().0.iter().map(move |bytes| Record::unsealed(size, bytes));
    let damaged = records().filter(Option::is_none).count();
    if damaged > 0 {
        let path = printable(path.display());
        log::warn!("{path}: damaged records are left out, to be solved again: {damaged}");
    }
    records().flatten().filter(move |record| damaged == 0 || !matches!(record, Record::Game(_)))
}
