//! All that the solver sees of a book, and what follows from it without a search.

use quatre_board::Position;

use crate::rules::node::settled;
use crate::terms::{Bounds, Contradiction, Score};

/// Scores and bounds that are known without a search.
pub trait Oracle: Send + Sync {
    /// No position with more stones than this has a score.
    fn deepest(&self) -> usize;
    /// The score of `position`, if it is known.
    fn score(&self, position: &Position) -> Option<Score>;
    /// Whether it has any bounds.
    fn has_bounds(&self) -> bool;
    /// Whether they were filled out, so that a short search finishes every line of their strategy.
    fn is_filled_out(&self) -> bool;
    /// Those of a settled `position`, in which no move is forced.
    fn bounds(&self, position: &Position) -> Option<Bounds>;
}

/// Where an answer comes from, if not from a search. It is then taken on trust.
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

/// What a book's scores say of a position: its own, or those of the positions one move before it.
///
/// No move is worth more than the position that it is made in, and some move is worth as much. So a move is the best
/// if each other leads to a position that a different parent shows to be worse.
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

/// Returns what a book's proof says of `position`. A proof lists only one side's positions, so those of the other side are known
/// by their best move.
pub fn by_proof(book: &dyn Oracle, position: &Position) -> Result<Bounds, Contradiction> {
    if !book.has_bounds() {
        return Ok(Bounds::UNKNOWN);
    }
    let by_move = |(_, child)| Bounds { lower: -in_proof(book, &child).upper, ..Bounds::UNKNOWN };
    position.children().map(by_move).try_fold(in_proof(book, position), Bounds::and)
}
