//! How a game is likely to end.

/// The power to which the playing search's odds of winning are raised to match real games. See docs/training.md.
const SHARPNESS: f32 = 1.6;

/// The mover's chances in thousandths, which add up to 1,000, when both sides play as well as quatre.
/// They are estimates, and reach 1,000 only where the result is proven.
///
/// ```
/// use quatre::{Engine, Limits, Position, Size};
///
/// let report = Engine::new().search(&Position::new(Size::new(9, 7, 4)?), &Limits::new().nodes(1000));
/// let chances = report.and_then(|report| report.lines[0].chances).expect("the network has played");
/// assert_eq!(chances.win + chances.draw + chances.loss, 1000);
/// # Ok::<(), quatre::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Chances {
    /// The chance that the player to move wins, in thousandths.
    pub win: u16,
    /// The chance of a draw, in thousandths.
    pub draw: u16,
    /// The chance that the player to move loses, in thousandths.
    pub loss: u16,
}

impl Chances {
    /// Returns the chances of a proven result, where `sign` is 1 for a win, 0 for a draw and -1 for a loss.
    #[doc(hidden)]
    pub fn certain(sign: i32) -> Chances {
        let [win, draw, loss] = [1, 0, -1].map(|result| if result == sign { 1000 } else { 0 });
        Chances { win, draw, loss }
    }

    /// Converts an estimate to chances. `value` is the chance of a win minus that of a loss, and `draw` the chance of a draw.
    pub(crate) fn estimated(value: f32, draw: f32) -> Chances {
        let draw = draw.min(1.0 - value.abs()).max(0.0);
        let share = |value: f32| ((1.0 - draw + value) * 500.0).min(999.0) as u16;
        let (win, loss) = (share(value), share(-value));
        // A draw that is not proven leaves a chance to the better side.
        match (win, loss) {
            (0, 0) if value < 0.0 => Chances { win, draw: 999, loss: 1 },
            (0, 0) => Chances { win: 1, draw: 999, loss },
            _ => Chances { win, draw: 1000 - win - loss, loss },
        }
    }

    /// Converts a search's estimate to chances. Its `value` is a mean over good and bad play, so it is first moved away from 0.
    pub(crate) fn searched(value: f32, draw: f32) -> Chances {
        let [own, other] = [1.0 + value, 1.0 - value].map(|odds| odds.max(0.0).powf(SHARPNESS));
        Chances::estimated((own - other) / (own + other), draw)
    }

    /// Returns the chances adjusted for a position in which the mover is proven not to lose.
    #[doc(hidden)]
    pub fn without_loss(self) -> Chances {
        Chances::estimated(f32::from(self.win.saturating_sub(self.loss)) / 1000.0, 1.0)
    }

    /// Converts the chances to evaluation points: 100 times the natural logarithm of the odds, with a draw as half a win.
    #[doc(hidden)]
    pub fn points(self) -> i32 {
        let half = |own: u16| f32::from((2 * own + self.draw).max(1));
        (100.0 * (half(self.win) / half(self.loss)).ln()).round() as i32
    }
}

/// Negating gives the opponent's chances.
impl std::ops::Neg for Chances {
    type Output = Chances;

    fn neg(self) -> Chances {
        Chances { win: self.loss, loss: self.win, ..self }
    }
}
