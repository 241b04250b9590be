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
/// The length in bytes of the journal's header: its magic number, version and board size.
const OPENING: usize = 13;
/// The length in bytes of a record: a 16-byte number, a tag, and three bytes of checksum.
const RECORD: usize = 20;
const GOAL: i8 = -128;
const GAME: i8 = -127;

/// One record of a build's journal.
#[derive(Clone, Copy)]
pub enum Record {
    /// The header that the book will have once the build is done.
    Goal(Header),
    /// A solved position and its score.
    Entry(Position, Score),
    /// The seed of a sample game, played to find positions that are costly to solve, once all of those have been recorded.
    Game(u64),
}

/// An append-only file beside a book, from which a killed build resumes.
pub struct Journal {
    file: File,
    stored: StoredFile,
}

impl Journal {
    /// Opens or creates the journal of `book`, and removes any record that is cut short or damaged.
    pub fn open(book: &Path, size: Size) -> Result<Journal, BookError> {
        let stored = claim(&beside(book, "journal"), JOURNAL)?;
        let file = BookError::at(stored.path(), || {
            let old = if stored.has_content() { fs::read(stored.path())? } else { Vec::new() };
            let kept = match board(&old) {
                Err(BookError::Truncated(..)) => Vec::new(),
                // A journal for another board is discarded if it holds no results.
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

    /// Appends a record in a single write, so that several threads can append at once.
    pub fn append(&self, record: Record) -> Result<(), BookError> {
        BookError::at(self.stored.path(), || Ok((&self.file).write_all(&record.sealed())?))
    }

    /// Adds the journal's results to `entries`, and returns the seeds of the finished games.
    pub fn replay(&self, entries: &mut Entries) -> Result<HashSet<u64>, BookError> {
        let path = self.stored.path();
        BookError::at(path, || replay(path, &fs::read(path)?, entries))
    }

    /// Deletes the journal. Call this only after its results are saved in the book.
    pub fn remove(self) -> Result<(), BookError> {
        let Journal { file, stored } = self;
        drop(file);
        BookError::at(stored.path(), || Ok(fs::remove_file(stored.path())?))
    }
}

/// Reads the board size from the header of a journal.
pub fn board(bytes: &[u8]) -> Result<Size, BookError> {
    format::read_opening(JOURNAL_MAGIC, VERSION, OPENING, bytes)
}

/// Adds the results in `bytes`, the journal read from `path`, to `entries`. Returns the seeds of the finished games.
pub fn replay(path: &Path, bytes: &[u8], entries: &mut Entries) -> Result<HashSet<u64>, BookError> {
    let (size, mut games) = (board(bytes)?, HashSet::new());
    BookError::unless_same(size, entries.header.size)?;
    for record in sound_records(path, size, bytes) {
        match record {
            Record::Goal(goal) => {
                // A lower threshold admits more positions, so the finished games must be played again.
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

/// Returns the journal's undamaged records. After any damage, those that mark a sample game as finished are dropped too.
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
