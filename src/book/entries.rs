//! A book in the making.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::error::BookError;
use super::format::{self, Header};
use super::stored::Book;
use crate::board::{Position, Size};
use crate::search::Score;

/// The scores of one ply, by [`Position::key`].
pub type Level = BTreeMap<u128, Score>;

/// Scores that can be added to.
pub struct Entries {
    pub header: Header,
    levels: Vec<Level>,
}

impl Entries {
    /// No entry.
    pub fn new(size: Size) -> Entries {
        let header = Header { size, depth: 0, threshold: 0 };
        Entries { header, levels: vec![Level::new(); size.cells() + 1] }
    }

    /// Each ply with its scores.
    pub fn levels(&self) -> impl Iterator<Item = (usize, &Level)> {
        self.levels.iter().enumerate()
    }

    /// The score of `position`, from the rules or from an entry.
    pub fn score(&self, position: &Position) -> Option<Score> {
        let stored = || self.levels[position.plies()].get(&position.key()).copied();
        Score::at_sight(position).or_else(stored)
    }

    /// Adds an entry, which must agree with any that is there.
    pub fn insert(&mut self, position: &Position, score: Score) -> Result<(), BookError> {
        if !format::may_hold(self.header.size, position, score) {
            return Err(BookError::Corrupt("it gives a score that no book can hold"));
        }
        let ply = position.plies();
        match self.levels[ply].insert(position.key(), score) {
            Some(old) if old != score => Err(BookError::Conflict(ply, old.value(), score.value())),
            _ => Ok(()),
        }
    }

    /// Takes on the depth and the threshold of another part, where they promise more.
    pub fn widen(&mut self, other: Header) -> Result<(), BookError> {
        BookError::unless_same(other.size, self.header.size)?;
        let thresholds = [self.header.threshold, other.threshold];
        self.header.threshold = thresholds.into_iter().filter(|&t| t > 0).min().unwrap_or(0);
        self.header.depth = self.header.depth.max(other.depth);
        Ok(())
    }

    /// Adds all of `book`.
    pub fn absorb(&mut self, book: &Book) -> Result<(), BookError> {
        self.widen(book.header())?;
        book.entries().try_for_each(|(position, score)| self.insert(&position, score))
    }

    /// Adds, by Min-Max, each position of `levels` whose children are all known.
    pub fn back_up(&mut self, levels: &[Vec<u128>]) -> Result<(), BookError> {
        for &key in levels.iter().rev().flatten() {
            let position = Position::from_key(self.header.size, key);
            if Score::at_sight(&position).is_none()
                && let Some(score) = Score::of_children(&position, |child| self.score(child))
            {
                self.insert(&position, score)?;
            }
        }
        Ok(())
    }

    /// Writes the book. A kill at any moment leaves the old file or the new one.
    pub fn save(&self, path: &Path) -> Result<(), BookError> {
        BookError::at(path, || {
            let part = beside(path, "part");
            let mut file = File::create(&part)?;
            file.write_all(&format::encode(self))?;
            file.sync_all()?;
            Ok(fs::rename(part, path)?)
        })
    }
}

/// `path` with one more extension.
pub fn beside(path: &Path, extension: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.extend([".", extension].map(std::ffi::OsStr::new));
    name.into()
}
