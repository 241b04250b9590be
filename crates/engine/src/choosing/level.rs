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
    /// Under variety, a move gets up to so many points more at random.
    pub whim: i32,
}

/// The whims are as small as gives most seeds a game of their own; `scripts/levels.py` counts those, and what they cost.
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
    /// The numbers of the levels.
    pub const RANGE: RangeInclusive<usize> = 1..=10;
    /// Four plies of Min-Max with the classic evaluation.
    pub const TEXTBOOK: Level = Level(4);
    /// The book and the solver.
    pub const PERFECT: Level = Level(10);

    /// Each level's Elo over level 1, on 7x6: the sums of the steps that docs/matches.md lists with their command.
    pub const ELO: [u32; 10] = [0, 269, 517, 602, 826, 969, 1166, 1310, 1406, 1566];

    /// The level for one move of a player with this `elo`: one of the two around it, and more often the nearer.
    pub(super) fn drawn(elo: u32, rng: &mut fastrand::Rng) -> Level {
        let below = Self::ELO.iter().take_while(|&&own| own <= elo).count();
        let step = Self::ELO.get(below).map(|&above| Self::ELO[below - 1]..above);
        Level(below + usize::from(step.is_some_and(|step| rng.u32(step) < elo)))
    }

    /// The level nearest to `number`.
    pub fn new(number: usize) -> Level {
        Level(number.clamp(*Self::RANGE.start(), *Self::RANGE.end()))
    }

    /// Its number.
    pub const fn number(self) -> usize {
        self.0
    }

    pub(super) fn handicap(self) -> Option<Handicap> {
        HANDICAPS.get(self.0 - 1).map(|&(depth, evaluation, slips, whim)| Handicap {
            depth,
            evaluation,
            slips,
            whim,
        })
    }
}
