//! A book as the solver uses it: stored bytes, looked up in place.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::BookError;
use super::format::{self, Header, Section};
use crate::board::{Position, Size};
use crate::search::Score;
use crate::solver::Oracle;

/// Exact scores of openings. It holds no finished game, and no position with a win in one move.
pub struct Book {
    bytes: Cow<'static, [u8]>,
    header: Header,
    sections: Vec<Section>,
}

impl Book {
    /// The 7x6 book inside the library. Its checksum is left to the tests, so it opens at once.
    #[cfg(feature = "embedded-book")]
    pub fn embedded() -> Book {
        static BYTES: &[u8] = include_bytes!("../../books/7x6.book");
        Book::decode(Cow::Borrowed(BYTES)).expect("the embedded book is whole")
    }

    /// Reads a book, and checks all of it.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, BookError> {
        let path = path.as_ref();
        BookError::at(path, || {
            // The opening comes first, so that a huge file of another kind is not read.
            let (mut file, mut bytes) = (File::open(path)?, Vec::new());
            file.by_ref().take(8).read_to_end(&mut bytes)?;
            if !matches!(format::decode(&bytes), Err(BookError::NotABook)) {
                file.read_to_end(&mut bytes)?;
            }
            Book::from_bytes(bytes)
        })
    }

    /// Reads a book that must be for `size`.
    pub fn open_for(path: impl AsRef<Path>, size: Size) -> Result<Book, BookError> {
        let path = path.as_ref();
        let book = Book::open(path)?;
        BookError::at(path, || BookError::unless_same(book.size(), size)).map(|()| book)
    }

    /// The book with these bytes, all of which are checked.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Book, BookError> {
        let book = Book::decode(Cow::Owned(bytes))?;
        book.check().map(|()| book)
    }

    fn decode(bytes: Cow<'static, [u8]>) -> Result<Book, BookError> {
        let (header, sections) = format::decode(&bytes)?;
        Ok(Book { bytes, header, sections })
    }

    /// Checks the checksum, and the form of what is listed.
    pub(super) fn check(&self) -> Result<(), BookError> {
        format::check(&self.bytes, self.size(), &self.sections)
    }

    /// What the book says of itself.
    pub(super) fn header(&self) -> Header {
        self.header
    }

    /// Its board.
    pub fn size(&self) -> Size {
        self.header.size
    }

    /// The version of its format.
    pub fn version(&self) -> u16 {
        format::VERSION
    }

    /// Once its build is done, it answers every position with this many stones or fewer.
    pub fn depth(&self) -> usize {
        self.header.depth
    }

    /// Its deeper entries each took more nodes than this; 0 when none were sought.
    pub fn threshold(&self) -> u64 {
        self.header.threshold
    }

    /// The score of `position`, if it has an entry.
    pub fn score(&self, position: &Position) -> Option<Score> {
        let ply = (position.size() == self.size()).then(|| position.plies())?;
        self.sections.iter().find(|section| section.ply == ply)?.score(&self.bytes, position)
    }

    /// The stored bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Each entry, by ply, in one of its two mirror images.
    pub fn entries(&self) -> impl Iterator<Item = (Position, Score)> {
        self.sections.iter().flat_map(|section| section.entries(self.size(), &self.bytes))
    }
}

impl Oracle for Book {
    fn deepest(&self) -> usize {
        self.sections.last().map_or(0, |section| section.ply)
    }

    fn score(&self, position: &Position) -> Option<Score> {
        Book::score(self, position)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.header.fmt(f)
    }
}
