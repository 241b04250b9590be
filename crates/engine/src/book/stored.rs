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

/// An opening book: exact scores of early positions, the bounds of a proof, or both. It holds no finished game, and no position
/// with a win in one move.
pub struct Book {
    bytes: Cow<'static, [u8]>,
    contents: Contents,
}

impl Book {
    /// Returns the built-in 7x6 book. It opens at once, because its checksum is checked only by the tests.
    #[cfg(feature = "embedded-book")]
    pub fn embedded() -> Book {
        Book::built_in(Size::STANDARD).expect("there is a book of 7x6")
    }

    /// Returns the built-in book for `size`, if there is one.
    #[cfg(feature = "embedded-book")]
    pub(crate) fn built_in(size: Size) -> Option<Book> {
        let books = quatre_books::BOOKS.iter().map(|&bytes| Book::decode(Cow::Borrowed(bytes)));
        books
            .map(|book| book.expect("the built-in books are whole"))
            .find(|book| book.size() == size)
    }

    /// Reads a book from a file, and checks its checksum and its form.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, BookError> {
        let path = path.as_ref();
        BookError::at(path, || {
            // The magic number is read first, so that a huge file of another kind is not loaded.
            let (mut file, mut bytes) = (File::open(path)?, Vec::new());
            file.by_ref().take(8).read_to_end(&mut bytes)?;
            if !matches!(format::decode(&bytes), Err(BookError::NotABook)) {
                file.read_to_end(&mut bytes)?;
            }
            Book::from_bytes(bytes)
        })
    }

    /// Reads a book from a file, and fails unless it is for a board of `size`.
    pub fn open_for(path: impl AsRef<Path>, size: Size) -> Result<Book, BookError> {
        let path = path.as_ref();
        let book = Book::open(path)?;
        BookError::at(path, || BookError::unless_same(book.size(), size)).map(|()| book)
    }

    /// Reads a book from memory, and checks its checksum and its form.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Book, BookError> {
        let book = Book::decode(Cow::Owned(bytes))?;
        book.check().map(|()| book)
    }

    fn decode(bytes: Cow<'static, [u8]>) -> Result<Book, BookError> {
        Ok(Book { contents: format::decode(&bytes)?, bytes })
    }

    /// Checks the book's checksum, and that every entry is well formed.
    pub(super) fn check(&self) -> Result<(), BookError> {
        format::check(&self.bytes, &self.contents)
    }

    pub(super) fn header(&self) -> Header {
        self.contents.header
    }

    /// Returns the board size that the book is for.
    pub fn size(&self) -> Size {
        self.contents.header.size
    }

    /// Returns the version of the book's file format.
    pub fn version(&self) -> u16 {
        self.contents.version
    }

    /// Returns the number of stones up to which the finished book answers every position.
    pub fn depth(&self) -> usize {
        self.contents.header.depth
    }

    /// Returns the book's node threshold, or 0 if it has none. Each entry beyond the book's depth took more nodes than this to
    /// solve. In a book that `quatre book strip` made from a proof, a move that is left out takes at most this many to find.
    pub fn threshold(&self) -> u64 {
        self.contents.header.threshold
    }

    /// Returns the score of `position`, if the book has an entry for it.
    pub fn score(&self, position: &Position) -> Option<Score> {
        (position.size() == self.size()).then(|| self.contents.score(&self.bytes, position))?
    }

    /// Returns the description of the book's proof, if it has one.
    pub fn proof(&self) -> Option<ProofInfo> {
        self.contents.proof.as_ref().map(|proof| proof.info)
    }

    /// Lists the positions of the book's proof with their bounds. An unproven lower bound is -64, and an unproven upper one 64.
    pub fn proven(&self) -> impl Iterator<Item = (Position, Bounds)> {
        self.contents.proof.iter().flat_map(|proof| proof.entries(&self.bytes))
    }

    /// Returns the bytes of the book's file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Lists the stored positions with their scores, by ply. Only one of each pair of mirror images is listed.
    pub fn entries(&self) -> impl Iterator<Item = (Position, Score)> {
        self.entries_up_to(usize::MAX)
    }

    pub(super) fn entries_up_to(&self, plies: usize) -> impl Iterator<Item = (Position, Score)> {
        let sections = self.contents.sections.iter().filter(move |section| section.ply <= plies);
        let positions = sections.flat_map(|section| section.positions(self.size(), &self.bytes));
        positions.filter_map(|(at, stored)| Some((at, stored.or_else(|| self.score(&at))?)))
    }

    /// Lists the stored positions, each with its score if that can be read without work, as it cannot in a packed ply.
    pub(super) fn positions(&self) -> impl Iterator<Item = (Position, Option<Score>)> {
        self.contents
            .sections
            .iter()
            .flat_map(|section| section.positions(self.size(), &self.bytes))
    }

    /// Returns the number of entries that have `ply` stones. It is much quicker than counting the [entries](Self::entries).
    pub fn count(&self, ply: usize) -> usize {
        let section = self.contents.sections.iter().find(|section| section.ply == ply);
        section.map_or(0, |section| section.len(self.size(), &self.bytes))
    }

    /// Returns the same book with its last five plies packed, which makes it several times smaller and slower to read.
    pub(super) fn packed(&self) -> Result<Book, BookError> {
        Book::from_bytes(format::pack(&self.bytes, &self.contents)?)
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
