//! The options that the program, the JSON API and the bindings all take, under the same names.

use std::ops::RangeInclusive;
use std::time::Duration;

use quatre_board::{Notation, Player, Position};
use quatre_engine::{Chooser, Level, Limits, Report, Settings, Solver};
use quatre_platform::message;
use quatre_platform::text::{Message, quoted};
use quatre_solver::Stop;
use quatre_wording::{Language, Wording};

/// How a move is chosen, and how positions and answers are spelled.
///
/// ```
/// use quatre::{Options, Solver, Stop};
///
/// let mut options = Options::default();
/// options.set("level", "4")?;
/// let report = options.choose(&Solver::new(), &"4455".parse()?, &Stop::new()).expect("there is a move");
/// assert_eq!(report.best_move().to_string(), "3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The level, the Elo, traps, the swap rule and the threads.
    pub settings: Settings,
    /// The seed that varies the choice among equal moves. Without one, a position always gets the same move.
    pub seed: Option<u64>,
    /// The most time for a move.
    pub time: Duration,
    /// The notation of moves, and the language of sentences.
    pub wording: Wording,
    /// The colour of the player who began, if it was said.
    pub first: Option<Player>,
    /// Whether the notation was set, so that a list of moves need not show if it counts from 0.
    pub(crate) has_notation: bool,
}

impl Default for Options {
    fn default() -> Options {
        let mut settings = Settings::default();
        settings.overhead = Duration::ZERO;
        Options {
            settings,
            seed: None,
            time: Duration::from_secs(1),
            wording: Wording::default(),
            first: None,
            has_notation: false,
        }
    }
}

impl Options {
    /// The names that [`set`](Self::set) takes.
    pub const NAMES: [&str; 9] =
        ["level", "elo", "traps", "swap", "seed", "time", "notation", "lang", "first"];

    /// Sets an option from text, such as `level` to `4`. The `time` is in milliseconds. A bad name or value changes nothing.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Message> {
        let number = |range: RangeInclusive<u64>| {
            let (least, most) = range.clone().into_inner();
            let found = value.parse().ok().filter(|number| range.contains(number));
            found.ok_or_else(|| {
                message!(
                    "{name} goes from {least} to {most}, not {value}",
                    name,
                    least,
                    most,
                    value = quoted(value)
                )
            })
        };
        let switch = || one_of(&[("true", true), ("false", false)], name, value);
        match name {
            "level" => {
                self.settings.level =
                    Level::new(number(1..=Level::PERFECT.number() as u64)? as usize)
            }
            "elo" => self.settings.elo = Some(number(0..=Level::ELO[9].into())? as u32),
            "traps" => self.settings.traps = switch()?,
            "swap" => self.settings.swap = switch()?,
            "seed" => self.seed = Some(number(0..=u64::MAX)?),
            "time" => self.time = Duration::from_millis(number(0..=u64::MAX)?),
            "notation" => {
                (self.wording.notation, self.has_notation) =
                    (one_of(Notation::NAMES, name, value)?, true)
            }
            "lang" => self.wording.language = value.parse::<Language>()?,
            "first" => {
                self.first =
                    Some(one_of(&[("red", Player::Red), ("yellow", Player::Yellow)], name, value)?)
            }
            _ => {
                return Err(message!(
                    "there is no option {name}: they are {names}",
                    name = quoted(name),
                    names = Self::NAMES.join(", ")
                ));
            }
        }
        Ok(())
    }

    /// Returns the settings for reading games that begin at `start`.
    #[cfg(feature = "records")]
    pub fn reading(&self, start: Position) -> crate::records::Reading {
        let mut reading = crate::records::Reading::default();
        (reading.size, reading.start, reading.first) =
            (start.size(), Some(start), self.first.map(|first| first.to_string()));
        reading.notation = self.has_notation.then_some(self.wording.notation);
        reading
    }

    /// Chooses a move. Returns `None` if the game is over.
    pub fn choose(&self, solver: &Solver, position: &Position, stop: &Stop) -> Option<Report> {
        self.choose_with(
            solver,
            position,
            &mut fastrand::Rng::with_seed(self.seed.unwrap_or(0)),
            stop,
        )
    }

    /// Does what [`choose`](Self::choose) does with the caller's random numbers, so that a position may get another move next time.
    #[doc(hidden)]
    pub fn choose_with(
        &self,
        solver: &Solver,
        position: &Position,
        rng: &mut fastrand::Rng,
        stop: &Stop,
    ) -> Option<Report> {
        let mut settings = self.settings.clone();
        settings.variety = self.seed.is_some();
        Chooser { solver, settings: &settings, rng }.search(
            position,
            &Limits::new().time(self.time),
            stop,
            &mut |_| (),
        )
    }

    /// Writes the move of a `report` about `position` in the chosen notation, or `swap` if it takes over the first stone.
    pub fn spell(&self, position: &Position, report: &Report) -> String {
        if report.swaps {
            "swap".to_owned()
        } else {
            self.wording.notation.spell(position, report.best_move())
        }
    }
}

/// Looks up `value` among `all` the choices for the option `name`, in any letter case.
pub(crate) fn one_of<T: Copy>(all: &[(&str, T)], name: &str, value: &str) -> Result<T, Message> {
    let found = all.iter().find(|known| known.0.eq_ignore_ascii_case(value)).map(|known| known.1);
    let names = || all.iter().map(|known| known.0).collect::<Vec<_>>().join(", ");
    found.ok_or_else(|| {
        message!(
            "{name} is one of {names}, not {value}",
            name,
            names = names(),
            value = quoted(value)
        )
    })
}
