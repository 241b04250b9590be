//! A whole ply in two or three bits a position, which is read in place. docs/book.md has the bytes.
//!
//! 1. A score that a [quick rule](quick) gives is not stored at all.
//! 2. For any other position, the section's [pattern weights](forecast) forecast the score. That gives each possible score a code
//!    of a few bits, the shortest for the likeliest.
//! 3. The bits of the true score's code are stored [without keys](equations).
//!
//! So a section cannot tell which positions it has. It must have every position of its ply that a game can reach.

mod equations;
mod forecast;
mod positions;
mod quick;
mod recent;

use quatre_board::{Position, Size};
use quatre_solver::Score;

use self::equations::Equations;
use self::forecast::{Forecast, Patterns, ROW, Weights};
pub use self::positions::{is_listed, listed};
use self::quick::Glance;
pub use self::recent::Recent;
use crate::book::error::BookError::{self, Corrupt};

/// A function that returns the book's score for a position of an earlier ply.
pub type Earlier<'a> = &'a dyn Fn(&Position) -> Option<Score>;

/// The layout of one packed section.
#[derive(Clone, Copy, Debug)]
pub struct Packed {
    lowest: i32,
    /// The number of scores from the lowest to the highest.
    scores: usize,
    /// The number of rows of pattern weights.
    rows: usize,
    /// The number of bytes that the equations take.
    stored: usize,
}

/// The length in bytes of the two numbers that a packed section begins with.
const OPENING: usize = 8;

impl Packed {
    /// Tells whether a ply of a board of `size` can be packed, if its scores go from `lowest` to `highest`.
    pub fn fits(size: Size, lowest: i32, highest: i32) -> bool {
        size.width() * (size.height() + 1) <= 64 && highest - lowest < ROW as i32
    }

    /// Reads the layout of the section that begins at byte `start` of `book`.
    pub fn read(
        book: &[u8],
        start: usize,
        [lowest, highest]: [i32; 2],
    ) -> Result<Packed, BookError> {
        let opening = book.get(start..).and_then(<[u8]>::first_chunk::<OPENING>);
        let opening =
            opening.ok_or(BookError::Truncated(book.len(), start.saturating_add(OPENING)))?;
        let [rows, stored] =
            [0, 1].map(|at| u32::from_le_bytes(opening.as_chunks().0[at]) as usize);
        if rows == 0 {
            return Err(Corrupt("a packed section has no weights"));
        }
        Ok(Packed { lowest, scores: (highest - lowest + 1) as usize, rows, stored })
    }

    /// Returns the length of the section in bytes.
    pub fn length(self) -> usize {
        self.rows.saturating_mul(ROW).saturating_add(self.stored).saturating_add(OPENING)
    }

    fn parts(self, bytes: &[u8]) -> (Weights<'_>, Equations<'_>) {
        let (weights, equations) = bytes[OPENING..].split_at(self.rows * ROW);
        (Weights(weights.as_chunks().0), Equations(equations))
    }

    pub fn is_well_formed(self, bytes: &[u8]) -> bool {
        self.parts(bytes).1.is_well_formed()
    }

    /// Returns the score of a [listed](is_listed) position. `earlier` must be given if it was when the section was written.
    pub fn score(self, bytes: &[u8], position: &Position, earlier: Option<Earlier<'_>>) -> Score {
        let glance = Glance::at(position);
        glance.score().unwrap_or_else(|| {
            let (weights, equations) = self.parts(bytes);
            let mut bits = equations.bits(glance.key);
            let forecast =
                weights.forecast(&Patterns::of(&glance, self.rows, earlier), self.scores);
            Score::new(self.lowest + forecast.decode(|_| bits.next_bit()) as i32)
        })
    }
}

/// Returns the lowest and the highest score that a packed section must store for `entries`, which are keys and their scores.
pub fn range(size: Size, entries: &[(u64, i8)]) -> [i32; 2] {
    let widen = |[lowest, highest]: [i8; 2], &(key, score): &(u64, i8)| {
        let is_stored = || Glance::at(&Position::from_key(size, key.into())).score().is_none();
        match (score < lowest || score > highest) && is_stored() {
            true => [lowest.min(score), highest.max(score)],
            false => [lowest, highest],
        }
    };
    entries.iter().fold([0, 0], widen).map(i32::from)
}

/// Returns the bytes of a packed section. `entries` are the keys and scores of all [listed] positions of one ply, and `lowest`
/// and `highest` are their [`range`]. With `earlier`, the forecasts also use the scores of the positions two moves earlier.
pub fn write(
    size: Size,
    entries: &[(u64, i8)],
    [lowest, highest]: [i32; 2],
    earlier: Option<Earlier<'_>>,
) -> Vec<u8> {
    let (rows, scores) = (forecast::rows_for(entries.len()), (highest - lowest + 1) as usize);
    let case = |&(key, score): &(u64, i8)| {
        let glance = Glance::at(&Position::from_key(size, key.into()));
        let patterns = glance.score().is_none().then(|| Patterns::of(&glance, rows, earlier))?;
        Some((key, patterns, (i32::from(score) - lowest) as usize))
    };
    let mut shuffled: Vec<_> = entries.to_vec();
    fastrand::Rng::with_seed(0).shuffle(&mut shuffled);
    let weights = forecast::fit(
        rows,
        scores,
        shuffled.iter().map(|entry| case(entry).map(|case| (case.1, case.2))),
    );
    let code = |(key, patterns, score)| {
        let forecast: Forecast = Weights(&weights).forecast(&patterns, scores);
        (key, forecast.encode(score))
    };
    let equations = equations::write(entries.iter().filter_map(case).map(code).collect());
    let opening = [rows, equations.len()].map(|number| (number as u32).to_le_bytes());
    [opening.as_flattened(), weights.as_flattened(), &equations].concat()
}
