//! Making a book out of others: joining, shortening and packing.

use std::fs;
use std::io::Write;
use std::path::Path;

use super::entries::Entries;
use super::journal;
use crate::book::error::BookError;
use crate::book::kinds::{BOOK, claim};
use crate::book::plies::keys_by_ply;
use crate::book::stored::Book;

impl Book {
    /// Returns a smaller book, with only the scores of the positions that have at most `plies` stones.
    pub fn up_to(&self, plies: usize) -> Result<Book, BookError> {
        let mut entries = Entries::new(self.size());
        entries.header.depth = plies.min(self.depth());
        self.entries_up_to(plies)
            .try_for_each(|(position, score)| entries.insert(&position, score))?;
        Book::from_bytes(entries.encode())
    }
}

/// Writes `book` to `out` with the same scores in less room. Its last five plies take two or three bits a position, or none.
pub fn pack(book: &Book, out: impl AsRef<Path>) -> Result<(), BookError> {
    let out = claim(out.as_ref(), BOOK)?;
    let packed = book.packed()?;
    BookError::at(out.path(), || Ok(out.replace(|new| new.write_all(packed.bytes()))?))
}

/// Merges books, and the journals of unfinished builds, into the book at `out`. Whatever `out` already holds is kept.
pub fn merge(parts: &[impl AsRef<Path>], out: impl AsRef<Path>) -> Result<(), BookError> {
    let out = claim(out.as_ref(), BOOK)?;
    let old = out.has_content().then(|| Book::open(out.path())).transpose()?;
    let mut joined: Option<Entries> = None;
    let absorb = |joined: &mut Option<Entries>, book: &Book| {
        joined.get_or_insert_with(|| Entries::new(book.size())).absorb(book)
    };
    BookError::at(out.path(), || old.iter().try_for_each(|book| absorb(&mut joined, book)))?;
    for path in parts.iter().map(AsRef::as_ref) {
        if path.extension().is_some_and(|extension| extension == "journal") {
            BookError::at(path, || {
                let bytes = fs::read(path)?;
                let size = journal::board(&bytes)?;
                journal::replay(path, &bytes, joined.get_or_insert_with(|| Entries::new(size)))
            })?;
        } else {
            let book = Book::open(path)?;
            BookError::at(path, || match absorb(&mut joined, &book) {
                Err(BookError::OtherPosition { found, wanted }) => {
                    Err(BookError::OtherPosition { found: wanted, wanted: found })
                }
                result => result,
            })?;
        }
    }
    let mut entries = joined.ok_or(BookError::NotABook)?;
    if let Some(parents) = entries.header.depth.checked_sub(1) {
        entries.back_up(&keys_by_ply(entries.header.size, parents)?)?;
    }
    entries.save(&out)
}
