//! Playing strengths below perfect play.

use std::ops::RangeInclusive;

use crate::minimax::Evaluation::{self, Classic, Threats};

/// A playing strength from 1, the weakest, to 10, which plays perfectly where it has the time.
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

/// The limits and the randomness that make a level from 1 to 9 weaker than the full engine.
#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    /// The number of plies that the level looks ahead.
    pub depth: usize,
    /// The level's evaluation, unless the settings choose one.
    pub evaluation: Evaluation,
    /// The percentage of the level's moves that are random.
    pub random_percent: u32,
    /// The most points that are added at random to each move's value when variety is on.
    pub noise: i32,
}

/// The depth, evaluation, random percentage and noise of levels 1 to 9. The noise is the least that gives most seeds a game of
/// their own; `scripts/levels.py` counts the distinct games, and measures the strength that the noise costs.
const HANDICAPS: [(usize, Evaluation, u32, i32); 9] = [
    (1, Classic, 40, 0),
    (2, Classic, 25, 0),
    (2, Classic, 0, 8),
    (4, Classic, 0, 8),
    (2, Threats, 0, 24),
    (4, Threats, 0, 24),
    (7, Threats, 0, 24),
    (10, Threats, 0, 24),
    (14, Threats, 0, 24),
];

impl Level {
    /// The range of valid level numbers.
    pub const RANGE: RangeInclusive<usize> = 1..=10;
    /// Level 4, which is four plies of Min-Max with the classic evaluation.
    pub const TEXTBOOK: Level = Level(4);
    /// Level 10, which uses the books and the exact solver.
    pub const PERFECT: Level = Level(10);

    /// Each level's Elo rating above level 1, on 7x6. docs/matches.md lists the matches that measured them.
    pub const ELO: [u32; 10] = [0, 269, 517, 602, 826, 969, 1166, 1310, 1406, 1572];

    /// Picks the level for one move of a player rated `elo`: one of the two levels around it, and more often the nearer.
    pub(super) fn drawn(elo: u32, rng: &mut fastrand::Rng) -> Level {
        let below = Self::ELO.iter().take_while(|&&own| own <= elo).count();
        let step = Self::ELO.get(below).map(|&above| Self::ELO[below - 1]..above);
        Level(below + usize::from(step.is_some_and(|step| rng.u32(step) < elo)))
    }

    /// Returns the level with this `number`, which is clamped to the range from 1 to 10.
    pub fn new(number: usize) -> Level {
        Level(number.clamp(*Self::RANGE.start(), *Self::RANGE.end()))
    }

    /// Returns the level's number, from 1 to 10.
    pub const fn number(self) -> usize {
        self.0
    }

    pub(super) fn handicap(self) -> Option<Handicap> {
        let &(depth, evaluation, random_percent, noise) = HANDICAPS.get(self.0 - 1)?;
        Some(Handicap { depth, evaluation, random_percent, noise })
    }
}
