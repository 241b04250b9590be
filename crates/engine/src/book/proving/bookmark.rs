//! A small file that records how far stripping has come within a ply, or how far verifying has come. Without it, that work is done again.

use std::fs;
use std::io::Write;
use std::path::Path;

use quatre_platform::{StoredFile, beside};

use crate::book::error::BookError;
use crate::book::kinds::{BOOKMARK, BOOKMARK_OPENING as OPENING, claim};

pub struct Bookmark(StoredFile);

impl Bookmark {
    /// Locks the file, beside the book at `path`, that notes how far `quatre book strip` has come, so that it can resume.
    pub fn beside(path: &Path) -> Result<Bookmark, BookError> {
        Bookmark::at(&beside(path, "bookmark"))
    }

    /// Locks the file at `path` itself.
    pub fn at(path: &Path) -> Result<Bookmark, BookError> {
        claim(path, BOOKMARK).map(Bookmark)
    }

    /// Returns how many positions of `ply` an earlier run finished, or 0 if the book's count of stored `bounds` has changed
    /// since.
    pub fn done(&self, ply: usize, bounds: usize) -> usize {
        let text = fs::read_to_string(self.0.path()).unwrap_or_default();
        let numbers =
            text.strip_prefix(OPENING).unwrap_or_default().split_whitespace().map(str::parse);
        match numbers.flatten().collect::<Vec<usize>>()[..] {
            [own_ply, own_bounds, done] if own_ply == ply && own_bounds == bounds => done,
            _ => 0,
        }
    }

    /// Notes that `done` positions of `ply` are finished. The book, which has this many `bounds`, must be saved first.
    pub fn set(&self, ply: usize, bounds: usize, done: usize) -> Result<(), BookError> {
        BookError::at(self.0.path(), || {
            Ok(self.0.replace(|new| writeln!(new, "{OPENING} {ply} {bounds} {done}"))?)
        })
    }

    pub fn close(self) {
        drop(fs::remove_file(self.0.path()));
    }
}
