//! A book as the solver uses it: stored bytes, looked up in place.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use quatre_board::{Position, Size};
use quatre_solver::{Bounds, Oracle, Score};

use super::error::BookError;
use super::format::{self, Contents, Header, ProofInfo};

/// Exact scores of openings, the bounds of a proof, or both. It holds no finished game, and no
/// position with a win in one move.
pub struct Book {
    bytes: Cow<'static, [u8]>,
    contents: Contents,
}

impl Book {
    /// The 7x6 book inside the library. Its checksum is left to the tests, so it opens at once.
    #[cfg(feature = "embedded-book")]
    pub fn embedded() -> Book {
        Book::built_in(Size::STANDARD).expect("there is a book of 7x6")
    }

    /// The book inside the library for `size`: that of 7x6, or the proof of another board.
    #[cfg(feature = "embedded-book")]
    pub(crate) fn built_in(size: Size) -> Option<Book> {
        let books = quatre_books::BOOKS.iter().map(|&bytes| Book::decode(Cow::Borrowed(bytes)));
        books
            .map(|book| book.expect("the built-in books are whole"))
            .find(|book| book.size() == size)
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
        Ok(Book { contents: format::decode(&bytes)?, bytes })
    }

    /// Checks the checksum, and the form of what is listed.
    pub(super) fn check(&self) -> Result<(), BookError> {
        format::check(&self.bytes, &self.contents)
    }

    /// What the book says of itself.
    pub(super) fn header(&self) -> Header {
        self.contents.header
    }

    /// Its board.
    pub fn size(&self) -> Size {
        self.contents.header.size
    }

    /// The version of its format.
    pub fn version(&self) -> u16 {
        1 + u16::from(self.contents.proof.is_some())
    }

    /// Once its build is done, it answers every position with this many stones or fewer.
    pub fn depth(&self) -> usize {
        self.contents.header.depth
    }

    /// Its deeper entries each took more nodes than this, or past a stripped proof no move does; 0 if it does not say.
    pub fn threshold(&self) -> u64 {
        self.contents.header.threshold
    }

    /// The score of `position`, if it has an entry.
    pub fn score(&self, position: &Position) -> Option<Score> {
        let ply = (position.size() == self.size()).then(|| position.plies())?;
        self.contents
            .sections
            .iter()
            .find(|section| section.ply == ply)?
            .score(&self.bytes, position)
    }

    /// What its proof says of itself, if it has one.
    pub fn proof(&self) -> Option<ProofInfo> {
        self.contents.proof.as_ref().map(|proof| proof.info)
    }

    /// Each bound of its proof. A side that is not proven is 64 or -64.
    pub fn proven(&self) -> impl Iterator<Item = (Position, Bounds)> {
        self.contents.proof.iter().flat_map(|proof| proof.entries(&self.bytes))
    }

    /// The stored bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Each entry, by ply, in one of its two mirror images.
    pub fn entries(&self) -> impl Iterator<Item = (Position, Score)> {
        self.contents.sections.iter().flat_map(|section| section.entries(self.size(), &self.bytes))
    }
}

impl Oracle for Book {
    fn deepest(&self) -> usize {
        self.contents.sections.last().map_or(0, |section| section.ply)
    }

    fn score(&self, position: &Position) -> Option<Score> {
        Book::score(self, position)
    }

    fn has_bounds(&self) -> bool {
        self.contents.proof.is_some()
    }

    fn is_filled_out(&self) -> bool {
        self.proof().is_some_and(|info| info.filled >= self.size().cells())
    }

    fn bounds(&self, position: &Position) -> Option<Bounds> {
        self.contents.proof.as_ref()?.bounds(&self.bytes, position)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.contents.header.fmt(f)
    }
}
