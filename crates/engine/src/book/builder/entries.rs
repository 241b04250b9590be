//! A book in the making.

use std::io::Write;

use quatre_board::{Position, Size};
use quatre_platform::StoredFile;
use quatre_solver::{Bounds, Goal, Score};

use crate::book::error::BookError;
use crate::book::format::{self, Header, ProofInfo, Proven, Scores};
use crate::book::stored::Book;

/// Scores that can be added to.
pub struct Entries {
    pub header: Header,
    plies: Vec<Scores>,
    pub proof: Option<ProofInfo>,
    pub proven: Proven,
}

impl Entries {
    /// No entry.
    pub fn new(size: Size) -> Entries {
        let header = Header { size, depth: 0, threshold: 0 };
        Entries {
            header,
            plies: vec![Scores::new(); size.cells() + 1],
            proof: None,
            proven: Proven::new(),
        }
    }

    /// The score of `position`, from the rules or from an entry.
    pub fn score(&self, position: &Position) -> Option<Score> {
        let stored = || self.plies[position.plies()].get(&position.key()).copied();
        Score::at_sight(position).or_else(stored)
    }

    /// Adds an entry, which must agree with any that is there.
    pub fn insert(&mut self, position: &Position, score: Score) -> Result<(), BookError> {
        if !format::may_hold(self.header.size, position, score) {
            return Err(BookError::Corrupt("it gives a score that no book can hold"));
        }
        let ply = position.plies();
        match self.plies[ply].insert(position.key(), score) {
            Some(old) if old != score => Err(BookError::Conflict(ply, old.value(), score.value())),
            _ => Ok(()),
        }
    }

    /// Adds the bounds of a settled position, which must agree with any that are there.
    pub fn prove(&mut self, position: &Position, bounds: Bounds) -> Result<(), BookError> {
        let old = self.proven.entry(position.key()).or_insert(bounds);
        let (lower, upper) = (old.lower.max(bounds.lower), old.upper.min(bounds.upper));
        if lower > upper {
            return Err(BookError::Conflict(position.plies(), lower.value(), upper.value()));
        }
        *old = Bounds { lower, upper };
        Ok(())
    }

    /// Takes on the depth and the threshold of another part, where they promise more.
    pub fn widen(&mut self, other: Header) -> Result<(), BookError> {
        BookError::unless_same(other.size, self.header.size)?;
        let thresholds = [self.header.threshold, other.threshold];
        self.header.threshold = thresholds.into_iter().filter(|&t| t > 0).min().unwrap_or(0);
        self.header.depth = self.header.depth.max(other.depth);
        Ok(())
    }

    /// Makes it a proof of what `info` says too, which must be about the same position.
    pub fn join(&mut self, info: ProofInfo) -> Result<(), BookError> {
        let old = self.proof.unwrap_or(info);
        if old.root.key() != info.root.key() {
            return Err(BookError::OtherPosition { found: old.root, wanted: info.root });
        }
        let goal = if old.goal == Goal::Exact { old.goal } else { info.goal };
        self.proof = Some(ProofInfo {
            goal,
            ..std::cmp::max_by_key(info, old, |info| (info.filled, info.nodes))
        });
        Ok(())
    }

    /// Adds all of `book`.
    pub fn absorb(&mut self, book: &Book) -> Result<(), BookError> {
        self.widen(book.header())?;
        book.proof().map_or(Ok(()), |info| self.join(info))?;
        book.proven().try_for_each(|(position, bounds)| self.prove(&position, bounds))?;
        book.entries().try_for_each(|(position, score)| self.insert(&position, score))
    }

    /// Adds, by Min-Max, each position of `plies` whose children are all known.
    pub fn back_up(&mut self, plies: &[Vec<u128>]) -> Result<(), BookError> {
        for &key in plies.iter().rev().flatten() {
            let position = Position::from_key(self.header.size, key);
            if Score::at_sight(&position).is_none()
                && let Some(score) = Score::of_children(&position, |child| self.score(child))
            {
                self.insert(&position, score)?;
            }
        }
        Ok(())
    }

    /// The stored bytes.
    pub fn encode(&self) -> Vec<u8> {
        format::encode(self.header, &self.plies, self.proof.map(|info| (info, &self.proven)))
    }

    /// Writes the book.
    pub fn save(&self, file: &StoredFile) -> Result<(), BookError> {
        let bytes = self.encode();
        BookError::at(file.path(), || Ok(file.replace(|new| new.write_all(&bytes))?))
    }
}
