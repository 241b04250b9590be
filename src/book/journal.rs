//! The checkpoint of a build: each result is appended as soon as it is known.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use super::entries::{Entries, beside};
use super::error::BookError;
use super::format::{self, Header};
use super::levels;
use crate::board::{Position, Size};
use crate::search::Score;

const MAGIC: &[u8; 8] = b"QUATREJN";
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

/// The journal beside a book, locked against other builds.
pub struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    /// Opens or starts the journal of `book`, and drops a record that a kill has cut short.
    pub fn open(book: &Path, size: Size) -> Result<Journal, BookError> {
        let path = beside(book, "journal");
        let file = BookError::at(&path, || {
            let mut file = File::options().read(true).append(true).create(true).open(&path)?;
            lock(&file)?;
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            let opening = format::opening(MAGIC, size);
            if let Some(missing) = opening.strip_prefix(&bytes[..]) {
                file.write_all(missing)?;
            } else {
                BookError::unless_same(board(&bytes)?, size)?;
                file.set_len((OPENING + RECORD * records(size, &bytes).count()) as u64)?;
            }
            Ok(file)
        })?;
        Ok(Journal { file, path })
    }

    /// Appends a record in one write, which any thread may do.
    pub fn append(&self, record: Record) -> Result<(), BookError> {
        let (number, tag) = match record {
            Record::Goal(goal) => (u128::from(goal.threshold) << 64 | goal.depth as u128, GOAL),
            Record::Entry(position, score) => (position.key(), score.value() as i8),
            Record::Game(seed) => (seed.into(), GAME),
        };
        BookError::at(&self.path, || Ok((&self.file).write_all(&sealed(number, tag))?))
    }

    /// Adds what is recorded to `entries`, and returns the seeds of the finished games.
    pub fn replay(&self, entries: &mut Entries) -> Result<HashSet<u64>, BookError> {
        BookError::at(&self.path, || replay(&fs::read(&self.path)?, entries))
    }

    /// Deletes the journal, once the book holds all that it does.
    pub fn remove(self) -> Result<(), BookError> {
        BookError::at(&self.path, || Ok(fs::remove_file(&self.path)?))
    }
}

fn lock(file: &File) -> Result<(), BookError> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => return Err(BookError::Busy),
        Err(TryLockError::Error(error)) => log::warn!("the journal has no lock: {error}"),
        Ok(()) => (),
    }
    Ok(())
}

/// Fails if `book` is being built, since that build would overwrite any other change to it.
pub fn lock_if_present(book: &Path) -> Result<Option<File>, BookError> {
    let file = File::open(beside(book, "journal")).ok();
    BookError::at(book, || file.iter().try_for_each(lock)).map(|()| file)
}

/// The board of the journal with these bytes.
pub fn board(bytes: &[u8]) -> Result<Size, BookError> {
    format::read_opening(MAGIC, OPENING, bytes)
}

/// As [`Journal::replay`], from a journal's bytes.
pub fn replay(bytes: &[u8], entries: &mut Entries) -> Result<HashSet<u64>, BookError> {
    let (size, mut games) = (board(bytes)?, HashSet::new());
    BookError::unless_same(size, entries.header.size)?;
    for record in records(size, bytes) {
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

fn sealed(number: u128, tag: i8) -> [u8; RECORD] {
    let mut bytes = [tag as u8; RECORD];
    bytes[..16].copy_from_slice(&number.to_le_bytes());
    let checksum = crc32fast::hash(&bytes[..17]).to_le_bytes();
    bytes[17..].copy_from_slice(&checksum[..3]);
    bytes
}

/// The records up to the first that is not whole.
fn records(size: Size, bytes: &[u8]) -> impl Iterator<Item = Record> {
    bytes[OPENING..].as_chunks::<RECORD>().0.iter().map_while(move |bytes| {
        let (number, tag) = (u128::from_le_bytes(*bytes.first_chunk()?), bytes[16] as i8);
        let (depth, score) = (usize::from(number as u8), Score::new(tag.into()));
        match tag {
            _ if sealed(number, tag) != *bytes => None,
            GOAL => (depth <= levels::max_depth(size)).then_some(Record::Goal(Header {
                size,
                depth,
                threshold: (number >> 64) as u64,
            })),
            GAME => Some(Record::Game(number as u64)),
            _ => format::entry(size, number, score).map(|position| Record::Entry(position, score)),
        }
    })
}
