//! What is known of a score before it is exact.

use std::fmt;
use std::ops::Neg;

use super::contradiction::Contradiction;
use super::score::Score;

/// Beyond every score, since no board has 128 cells.
pub const INFINITY: i32 = 64;

/// How much of a score is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// The score itself.
    #[default]
    Exact,
    /// Only whether it is a win, a draw or a loss, which is called solving *weakly*.
    Result,
}

/// The range in which a score is proven to lie, both ends included. It displays as `LOW..HIGH`, or
/// as the score once the ends meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds {
    /// The score is at least this.
    pub lower: Score,
    /// The score is at most this.
    pub upper: Score,
}

impl Bounds {
    /// The range of which neither end is proven.
    #[doc(hidden)]
    pub const UNKNOWN: Bounds = Bounds::between(-INFINITY, INFINITY);

    /// The range of one score.
    #[doc(hidden)]
    pub fn exactly(score: Score) -> Bounds {
        Bounds { lower: score, upper: score }
    }

    /// The range from `lower` to `upper`.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn between(lower: i32, upper: i32) -> Bounds {
        Bounds { lower: Score::new(lower), upper: Score::new(upper) }
    }

    /// Returns the one bound that a search proves when it answers the question of `beta` with `value`.
    #[inline(always)]
    #[doc(hidden)]
    pub fn of_answer(beta: i32, value: i32) -> Bounds {
        match value >= beta {
            true => Bounds::between(value, INFINITY),
            false => Bounds::between(-INFINITY, value),
        }
    }

    /// Returns the range in which both bounds hold, unless they exclude each other.
    #[inline(always)]
    #[doc(hidden)]
    pub fn and(self, other: Bounds) -> Result<Bounds, Contradiction> {
        let (lower, upper) = (self.lower.max(other.lower), self.upper.min(other.upper));
        if lower <= upper { Ok(Bounds { lower, upper }) } else { Err(Contradiction) }
    }

    /// The range of the better of two scores.
    #[doc(hidden)]
    pub fn max(self, other: Bounds) -> Bounds {
        Bounds { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }

    /// The same range from the other player's side, if `flip`.
    #[inline(always)]
    #[doc(hidden)]
    pub fn flipped(self, flip: bool) -> Bounds {
        if flip { -self } else { self }
    }

    /// The end that answers whether the score reaches `beta`, if either does.
    #[inline(always)]
    #[doc(hidden)]
    pub fn answer(self, beta: i32) -> Option<i32> {
        let (lower, upper) = (self.lower.value(), self.upper.value());
        if lower >= beta { Some(lower) } else { (upper < beta).then_some(upper) }
    }

    /// The score, once the two ends meet.
    pub fn exact(self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// 1, 0 or -1, once it is known whether the mover wins, draws or loses.
    pub fn sign(self) -> Option<i32> {
        let sign = self.lower.value().signum();
        (sign == self.upper.value().signum()).then_some(sign)
    }

    /// Whether as much is known as `goal` asks for.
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
