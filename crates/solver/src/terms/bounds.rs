use std::fmt;
use std::ops::Neg;

use super::contradiction::Contradiction;
use super::score::Score;

/// A value that is larger than every score, since no board has 128 cells.
pub const INFINITY: i32 = 64;

/// How precisely a position is to be solved: for its exact score, or only for who wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// The exact score, which also says how soon the game ends.
    #[default]
    Exact,
    /// Only whether the position is a win, a draw or a loss. Finding that out is called solving *weakly*.
    Result,
}

/// The range in which a score is proven to lie, both ends included. It displays as `LOW..HIGH`, or as one score if the ends meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds {
    /// The lowest value that the score can have.
    pub lower: Score,
    /// The highest value that the score can have.
    pub upper: Score,
}

impl Bounds {
    #[doc(hidden)]
    pub const UNKNOWN: Bounds = Bounds::between(-INFINITY, INFINITY);

    #[doc(hidden)]
    pub fn exactly(score: Score) -> Bounds {
        Bounds { lower: score, upper: score }
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn between(lower: i32, upper: i32) -> Bounds {
        Bounds { lower: Score::new(lower), upper: Score::new(upper) }
    }

    /// Turns the `value` that a search returned into bounds: a lower bound if it reaches `beta`, and otherwise an upper bound.
    #[inline(always)]
    #[doc(hidden)]
    pub fn of_answer(beta: i32, value: i32) -> Bounds {
        match value >= beta {
            true => Bounds::between(value, INFINITY),
            false => Bounds::between(-INFINITY, value),
        }
    }

    /// Returns the intersection of two ranges for one score, or an error if they exclude each other.
    #[inline(always)]
    #[doc(hidden)]
    pub fn and(self, other: Bounds) -> Result<Bounds, Contradiction> {
        let (lower, upper) = (self.lower.max(other.lower), self.upper.min(other.upper));
        if lower <= upper { Ok(Bounds { lower, upper }) } else { Err(Contradiction) }
    }

    /// Returns the bounds on the larger of two scores, given the bounds on each.
    #[doc(hidden)]
    pub fn max(self, other: Bounds) -> Bounds {
        Bounds { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn flipped(self, flip: bool) -> Bounds {
        if flip { -self } else { self }
    }

    /// Returns the lower bound if it reaches `beta`, the upper bound if it is below `beta`, and otherwise `None`.
    #[inline(always)]
    #[doc(hidden)]
    pub fn answer(self, beta: i32) -> Option<i32> {
        let (lower, upper) = (self.lower.value(), self.upper.value());
        if lower >= beta { Some(lower) } else { (upper < beta).then_some(upper) }
    }

    /// Returns the exact score if the two bounds are equal.
    pub fn exact(self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// Returns 1, 0 or -1 if the bounds show that the player to move wins, draws or loses.
    pub fn sign(self) -> Option<i32> {
        let sign = self.lower.value().signum();
        (sign == self.upper.value().signum()).then_some(sign)
    }

    /// Tells whether the bounds are tight enough for `goal`.
    pub fn meets(self, goal: Goal) -> bool {
        match goal {
            Goal::Exact => self.exact().is_some(),
            Goal::Result => self.sign().is_some(),
        }
    }
}

impl Neg for Bounds {
    type Output = Bounds;

    #[inline(always)]
    fn neg(self) -> Bounds {
        Bounds { lower: -self.upper, upper: -self.lower }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exact() {
            Some(score) => score.fmt(f),
            None => f.pad(&format!("{}..{}", self.lower, self.upper)),
        }
    }
}
