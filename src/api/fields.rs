//! The fields of a request, as the library's types.

use std::time::Duration;

use quatre_board::{Column, Position};
use quatre_engine::minimax::{Evaluation, Points};
use quatre_platform::message;
use quatre_study::wire;
use quatre_wording::Wording;

use super::request::{Refusal, bad};
use crate::Options;
use crate::options::one_of;
use crate::records::{Form, Reading};

/// The time limit of a request that names none.
const DEFAULT_TIME: Duration = Duration::from_secs(2);
/// The longest time limit, in milliseconds.
const MOST_TIME: u64 = 10_000;

/// The fields of a request, with the options among them already read.
#[derive(Clone, Debug)]
pub struct Fields {
    sent: wire::Fields,
    pub options: Options,
}

impl std::ops::Deref for Fields {
    type Target = wire::Fields;

    fn deref(&self) -> &wire::Fields {
        &self.sent
    }
}

impl Fields {
    /// Reads the fields that were `sent` to `route`, which takes only those that are `taken`.
    pub fn new(sent: wire::Fields, route: &str, taken: &[&str]) -> Result<Fields, Refusal> {
        let mut options = Options { time: DEFAULT_TIME, ..Options::default() };
        for (field, value) in wire::json(&sent)
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, value)| !value.is_null())
        {
            if !taken.contains(&field.as_str()) {
                return Err(bad(message!(
                    "{route} takes no `{field}`, but only {taken}",
                    route,
                    field = field.as_str(),
                    taken = taken.join(", ")
                )));
            } else if Options::NAMES.contains(&field.as_str()) {
                options
                    .set(field, &value.as_str().map_or_else(|| value.to_string(), str::to_owned))
                    .map_err(bad)?;
            }
        }
        if sent.time > Some(MOST_TIME) {
            return Err(bad(message!("time is at most {most} milliseconds", most = MOST_TIME)));
        }
        Ok(Fields { sent, options })
    }

    pub fn text_of_pos(&self) -> String {
        self.pos.as_ref().map(ToString::to_string).unwrap_or_default()
    }

    pub fn reading(&self) -> Result<Reading, Refusal> {
        let start =
            Position::start(self.size.as_deref().unwrap_or("7x6"), self.connect).map_err(bad)?;
        let form = self
            .input
            .as_ref()
            .map(|name| one_of(Form::NAMES, "input", name))
            .transpose()
            .map_err(bad)?;
        let mut reading = self.options.reading(start);
        reading.form = form.unwrap_or_default();
        Ok(reading)
    }

    pub fn wording(&self) -> Wording {
        self.options.wording
    }

    /// Returns the request's `move` as a column of `position`, if the request has one.
    pub fn played(&self, position: &Position) -> Result<Option<Column>, Refusal> {
        self.played
            .as_ref()
            .map(|word| self.wording().notation.read_move(word, position))
            .transpose()
            .map_err(bad)
    }

    /// Returns the classic evaluation, with the request's `points` as its weights.
    pub fn evaluation(&self) -> Result<Evaluation, Refusal> {
        let points =
            self.points.as_deref().map_or(Ok(Points::default()), str::parse).map_err(bad)?;
        Ok(Evaluation::Classic.with_points(points))
    }
}
