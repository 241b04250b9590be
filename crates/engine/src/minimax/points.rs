//! The six weights of the classic evaluation.

use std::fmt;
use std::str::FromStr;

use quatre_board::notation::ParseError;
use quatre_platform::message;
use quatre_platform::text::quoted;

/// The six weights of the classic evaluation, written with commas between. The first three are the points for a run of two, of
/// three, and of four or more stones. The last three are the bonus for each such run that can be extended now.
///
/// ```
/// use quatre::{Evaluation, Points};
///
/// assert_eq!(Points::default().to_string(), "3,30,500,10,100,500");
/// let only_pairs: Points = "1,0,0,0,0,0".parse()?;
/// assert_eq!(Evaluation::Classic.with_points(only_pairs).of(&"445".parse()?), -1);
/// # Ok::<(), quatre::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Points([i16; 6]);

impl Points {
    pub(super) const CLASSIC: Points = Points([3, 30, 500, 10, 100, 500]);
    /// The largest weight allowed, which keeps every evaluation far below the value of a win.
    const MOST: i16 = 10_000;

    /// Returns the points for `count` runs of one length, `extensible` of which can be extended. `kind` is 0 for the shortest.
    #[inline]
    pub(super) fn of(&self, kind: usize, count: i32, extensible: i32) -> i32 {
        count * i32::from(self.0[kind]) + extensible * i32::from(self.0[3 + kind])
    }
}

impl Default for Points {
    fn default() -> Points {
        Points::CLASSIC
    }
}

impl FromStr for Points {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Points, ParseError> {
        const MOST: i16 = Points::MOST;
        let weight = |word: &str| {
            let number = word.parse().ok().filter(|number| (-MOST..=MOST).contains(number));
            number.ok_or_else(|| {
                ParseError::new(message!(
                    "points are whole numbers from -{most} to {most}, not {text}",
                    most = MOST,
                    text = quoted(word)
                ))
            })
        };
        let words = text
            .split(|c: char| c.is_whitespace() || ",;[]\"".contains(c))
            .filter(|word| !word.is_empty());
        let weights: Vec<i16> = words.map(weight).collect::<Result<_, _>>()?;
        let count = weights.len();
        weights.try_into().map(Points).map_err(|_| {
            ParseError::new(message!(
                "points are six numbers, such as {usual}, not {count}",
                usual = Points::CLASSIC.to_string(),
                count
            ))
        })
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map(|weight| weight.to_string()).join(","))
    }
}
