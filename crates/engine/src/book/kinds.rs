//! The kinds of file that books and proofs are kept in.

use std::io::{BufRead, ErrorKind, Read};
use std::path::Path;

use quatre_platform::{Kind, StoredFile, begins_with};

use super::error::BookError;

pub const BOOK_MAGIC: &[u8; 8] = b"QUATREBK";
pub const JOURNAL_MAGIC: &[u8; 8] = b"QUATREJN";
/// The first bytes of a file of history weights: its magic number and format version.
pub const HISTORY_OPENING: &[u8] = b"QUATREHB\x01\x00";
pub const BOOKMARK_OPENING: &str = "quatre bookmark 1:";
pub const JOBS_TITLE: &str = "quatre jobs";

pub const BOOK: Kind = Kind {
    name: "a quatre book",
    recognises: |file| begins_with(file, BOOK_MAGIC),
    may_stream: false,
};
pub const JOURNAL: Kind =
    Kind { name: "a journal", recognises: |file| begins_with(file, JOURNAL_MAGIC), ..BOOK };
pub const HISTORY: Kind = Kind {
    name: "a file of history weights of this version",
    recognises: |file| begins_with(file, HISTORY_OPENING),
    ..BOOK
};
pub const BOOKMARK: Kind = Kind {
    name: "a bookmark of this version",
    recognises: |file| begins_with(file, BOOKMARK_OPENING.as_bytes()),
    ..BOOK
};
pub const JOBS: Kind = Kind {
    name: "a file of jobs",
    recognises: |file| {
        let mut lines =
            file.take(1 << 16).lines().map_while(Result::ok).map(|line| line.to_lowercase());
        lines
            .find(|line| !line.trim().is_empty() && !line.starts_with('#'))
            .is_some_and(|line| line.contains(JOBS_TITLE))
    },
    ..BOOK
};

/// Locks the file at `path` for writing. Fails if another process has the lock, or if the file is of another `kind`.
pub fn claim(path: &Path, kind: Kind) -> Result<StoredFile, BookError> {
    BookError::at(path, || match StoredFile::claim(path, kind) {
        Err(error) if error.kind() == ErrorKind::WouldBlock => Err(BookError::Busy),
        claimed => Ok(claimed?),
    })
}
