//! The contents of a book while it is being built.

use std::io::Write;

use quatre_board::{Position, Size};
use quatre_platform::StoredFile;
use quatre_solver::{Bounds, Goal, Score};

use crate::book::error::BookError;
use crate::book::format::{self, Header, ProofInfo, Proven, Scores};
use crate::book::stored::Book;

/// A book's scores and proof, held in maps so that they can be added to.
pub struct Entries {
    pub header: Header,
    plies: Vec<Scores>,
    pub proof: Option<ProofInfo>,
    pub proven: Proven,
}

impl Entries {
    pub fn new(size: Size) -> Entries {
        let header = Header { size, depth: 0, threshold: 0 };
        Entries {
            header,
            plies: vec![Scores::new(); size.cells() + 1],
            proof: None,
            proven: Proven::new(),
        }
    }

    /// Returns the score of `position`, if the game is over, the mover wins in one move, or there is an entry.
    pub fn score(&self, position: &Position) -> Option<Score> {
        let stored = || self.plies[position.plies()].get(&position.key()).copied();
        Score::at_sight(position).or_else(stored)
    }

    /// Adds a score. Fails if the position already has a different one.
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

    /// Adds proven bounds on a position that has no forced move. Fails if they contradict the bounds already stored.
    pub fn prove(&mut self, position: &Position, bounds: Bounds) -> Result<(), BookError> {
        let old = self.proven.entry(position.key()).or_insert(bounds);
        let (lower, upper) = (old.lower.max(bounds.lower), old.upper.min(bounds.upper));
        if lower > upper {
            return Err(BookError::Conflict(position.plies(), lower.value(), upper.value()));
        }
        *old = Bounds { lower, upper };
        Ok(())
    }

    /// Merges another book's header into this one's, keeping the greater depth and the lower node threshold for deeper entries.
    pub fn widen(&mut self, other: Header) -> Result<(), BookError> {
        BookError::unless_same(other.size, self.header.size)?;
        let thresholds = [self.header.threshold, other.threshold];
        self.header.threshold = thresholds.into_iter().filter(|&t| t > 0).min().unwrap_or(0);
        self.header.depth = self.header.depth.max(other.depth);
        Ok(())
    }

    /// Merges `info` into the description of this book's proof. Fails if the two are about different positions.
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

    /// Adds every score and every proven bound of `book`.
    pub fn absorb(&mut self, book: &Book) -> Result<(), BookError> {
        self.widen(book.header())?;
        book.proof().map_or(Ok(()), |info| self.join(info))?;
        book.proven().try_for_each(|(position, bounds)| self.prove(&position, bounds))?;
        book.entries().try_for_each(|(position, score)| self.insert(&position, score))
    }

    /// Derives by Min-Max, and adds, the score of each position in `plies` whose children's scores are all known.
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

    pub fn encode(&self) -> Vec<u8> {
        format::encode(self.header, &self.plies, self.proof.map(|info| (info, &self.proven)))
    }

    pub fn save(&self, file: &StoredFile) -> Result<(), BookError> {
        let bytes = self.encode();
        BookError::at(file.path(), || Ok(file.replace(|new| new.write_all(&bytes))?))
    }
}
