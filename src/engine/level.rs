//! Playing strengths below perfect play.

use std::ops::RangeInclusive;

use crate::minimax::Evaluation::{self, Classic, Threats};

/// A strength from 1 to 10.
///
/// ```
/// use quatre::{Engine, Level, Limits};
///
/// let mut engine = Engine::new();
/// engine.settings().level = Level::TEXTBOOK;
/// assert_eq!(engine.search(&"4453".parse()?, &Limits::new()).unwrap().depth, 4);
/// # Ok::<(), quatre::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(usize);

/// How a level below the top plays.
#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    /// The plies that it looks ahead.
    pub depth: usize,
    /// Its evaluation, unless an option chooses one.
    pub evaluation: Evaluation,
    /// The percentage of its moves that are made without looking.
    pub slips: u32,
}

const HANDICAPS: [(usize, Evaluation, u32); 9] = [
    (1, Classic, 40),
    (2, Classic, 25),
    (2, Classic, 0),
    (4, Classic, 0),
    (2, Threats, 0),
    (4, Threats, 0),
    (7, Threats, 0),
    (10, Threats, 0),
    (14, Threats, 0),
];

impl Level {
    /// The numbers of the levels.
    pub const RANGE: RangeInclusive<usize> = 1..=10;
    /// Four plies of Min-Max with the classic evaluation.
    pub const TEXTBOOK: Level = Level(4);
    /// The book and the solver.
    pub const PERFECT: Level = Level(10);

    /// The level nearest to `number`.
    pub fn new(number: usize) -> Level {
        Level(number.clamp(*Self::RANGE.start(), *Self::RANGE.end()))
    }

    /// Its number.
    pub const fn number(self) -> usize {
        self.0
    }

    pub(super) fn handicap(self) -> Option<Handicap> {
        HANDICAPS.get(self.0 - 1).map(|&(depth, evaluation, slips)| Handicap {
            depth,
            evaluation,
            slips,
        })
    }
}
