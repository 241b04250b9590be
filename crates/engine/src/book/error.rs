//! Why a book cannot be used or built.

use std::io;
use std::path::{Path, PathBuf};

use quatre_board::{Position, Size};
use quatre_platform::text::printable;
use quatre_solver::Contradiction;

/// Why a book cannot be used or built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// Reading or writing a file failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is not a book.
    #[error("this is not a quatre book")]
    NotABook,
    /// The file ends early.
    #[error("the book is truncated: it has {0} bytes of at least {1}")]
    Truncated(usize, usize),
    /// The file is damaged.
    #[error("the book is corrupt: {0}")]
    Corrupt(&'static str),
    /// The file comes from a later release.
    #[error("the file has format version {0}, which needs a newer quatre")]
    Newer(u16),
    /// The book is for another board.
    #[error("the book is for a {found} board, not {wanted}")]
    WrongSize {
        /// The board size that the book is for.
        found: Size,
        /// The board size that the caller asked for.
        wanted: Size,
    },
    /// The proof is about another position.
    #[error("it is a proof of {}, not of {}", .found.fen(), .wanted.fen())]
    OtherPosition {
        /// The position that the stored proof is about.
        found: Position,
        /// The position that the caller wanted a proof of.
        wanted: Position,
    },
    /// The book's scores or bounds contradict each other, or a search.
    #[error(transparent)]
    Contradiction(#[from] Contradiction),
    /// Two sources give different scores for one position. The fields are its ply and the two scores.
    #[error("two scores for one position of {0} plies: {1} and {2}")]
    Conflict(usize, i32, i32),
    /// The build would not fit in memory.
    #[error("a {0} book of {1} plies is too large: the limit is {2} plies")]
    TooDeep(Size, usize, usize),
    /// The book is not of a kind that can be packed, for the given reason.
    #[error("the book cannot be packed: {0}")]
    Unpackable(&'static str),
    /// Another process is writing the book.
    #[error("another build or merge is writing this book")]
    Busy,
    /// The book holds no finished proof, and the operation needs one.
    #[error("the book holds no finished proof: run `quatre prove` until it ends")]
    Unproven,
    /// `quatre book strip`, which drops the moves that a search finds within a node limit, made the file with a lower limit.
    #[error(
        "it was stripped with --nodes {found}: give that to resume, or name a new file for a smaller book with --nodes {wanted}"
    )]
    StrippedFurther {
        /// The `--nodes` limit with which `quatre book strip` made the existing file.
        found: u64,
        /// The node limit that the caller asked for.
        wanted: u64,
    },
    /// A line is malformed in a file that lists a proof's subproblems. The fields are the line's number and the cause.
    #[error("line {0}: {1}")]
    BadJob(usize, String),
    /// Another error, with the path of the file that it is about.
    #[error("{}: {}", printable(.0.display()), .1)]
    InFile(PathBuf, Box<BookError>),
}

impl BookError {
    /// Runs `work`, and names `path` in its error.
    pub(super) fn at<T>(
        path: &Path,
        work: impl FnOnce() -> Result<T, BookError>,
    ) -> Result<T, BookError> {
        work().map_err(|error| BookError::InFile(path.to_owned(), Box::new(error)))
    }

    pub(super) fn unless_same(found: Size, wanted: Size) -> Result<(), BookError> {
        if found == wanted { Ok(()) } else { Err(BookError::WrongSize { found, wanted }) }
    }
}
