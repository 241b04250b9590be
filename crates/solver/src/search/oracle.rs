//! The interface through which the solver reads an opening book or a stored proof, and the bounds that follow from one.

use quatre_board::Position;

use crate::rules::node::settled;
use crate::terms::{Bounds, Contradiction, Score};

/// A source of scores and bounds that need no search, such as an opening book or a stored proof.
pub trait Oracle: Send + Sync {
    /// Returns the largest number of stones in any position that has a stored score.
    fn deepest(&self) -> usize;
    fn score(&self, position: &Position) -> Option<Score>;
    /// Tells whether the book also holds the bounds of a proof, which [`bounds`](Self::bounds) returns.
    fn has_bounds(&self) -> bool;
    /// Tells whether the stored proof has enough bounds that short searches can keep its result against any defence.
    fn is_filled_out(&self) -> bool;
    /// Returns the bounds that the proof has stored for `position`, which must have no forced move.
    fn bounds(&self, position: &Position) -> Option<Bounds>;
}

/// The kind of stored data that an answer was taken from, on trust and without a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Source {
    /// A book has the score.
    Book,
    /// A stored proof has the result.
    Proof,
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Source::Book => "the book",
            Source::Proof => "a stored proof",
        })
    }
}

/// Returns the bounds that follow from a book's score for `position`, or from its scores for the positions one move earlier.
///
/// No move is worth more than the position that it is made in, which gives a lower bound. Some move is worth exactly as much, so
/// the bound is exact if the book shows that all other moves of that earlier position are worse.
pub fn by_scores(book: &dyn Oracle, position: &Position) -> Bounds {
    if position.plies() > book.deepest() + 1 {
        return Bounds::UNKNOWN;
    } else if let Some(score) = book.score(position) {
        return Bounds::exactly(score);
    }
    let by_parents =
        |child: &Position| child.parents().filter_map(|parent| Some(-book.score(&parent)?)).max();
    let Some(lower) = by_parents(position) else { return Bounds::UNKNOWN };
    let is_worse = |child: Position| {
        let least = || {
            Score::at_sight(&child).or_else(|| book.score(&child)).or_else(|| by_parents(&child))
        };
        child.key() == position.key() || least() > Some(lower)
    };
    let is_only_best = |parent: Position| {
        book.score(&parent) == Some(-lower) && parent.children().all(|(_, child)| is_worse(child))
    };
    match position.parents().any(is_only_best) {
        true => Bounds::exactly(lower),
        false => Bounds { lower, ..Bounds::UNKNOWN },
    }
}

/// Returns the bounds that a book's proof has stored for `position`, once its forced moves are played.
pub fn in_proof(book: &dyn Oracle, position: &Position) -> Bounds {
    let found = settled(position).and_then(|(at, flip)| Some(book.bounds(&at)?.flipped(flip)));
    found.unwrap_or(Bounds::UNKNOWN)
}

/// Returns the bounds that a stored proof gives for `position`. A proof lists positions with only one of the players to move, so
/// the bounds of the position's children are used too.
pub fn by_proof(book: &dyn Oracle, position: &Position) -> Result<Bounds, Contradiction> {
    if !book.has_bounds() {
        return Ok(Bounds::UNKNOWN);
    }
    let by_move = |(_, child)| Bounds { lower: -in_proof(book, &child).upper, ..Bounds::UNKNOWN };
    position.children().map(by_move).try_fold(in_proof(book, position), Bounds::and)
}
