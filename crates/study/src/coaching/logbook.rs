//! A player's saved progress, in the format that the terminal program and the web page share.

use std::collections::HashSet;

use quatre_platform::message;
use quatre_platform::text::Message;
use serde::Deserialize;
use serde_json::Value;

use super::{Coach, Drill};
use crate::wire;

const VERSION: u64 = 2;

/// A player's saved progress: the drills, and the games and scores that the web page saves with them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Logbook {
    /// The drills, in the order in which they were added.
    pub drills: Vec<Drill>,
    /// The drills of the built-in strategy that have been asked.
    pub repertoire: Vec<Drill>,
    rest: wire::Logbook,
}

/// Parses and checks a player's saved progress. Returns `None` if `text` is not such a file at all.
pub fn logbook_in(text: &str) -> Option<Result<wire::Logbook, Message>> {
    let json: Value = serde_json::from_str(text).ok()?;
    let checked = |version: &Value| {
        if version.as_u64() > Some(VERSION) {
            return Err(message!("this progress was saved by a newer quatre"));
        }
        let found = wire::Logbook::deserialize(&json).map_err(|cause| {
            message!("this progress is damaged")
                .in_english(format_args!("this progress is damaged: {cause}"))
        })?;
        found
            .drills
            .iter()
            .chain(&found.repertoire)
            .try_for_each(|drill| drill.read().map(drop))?;
        found.games.iter().try_for_each(|entry| entry.place.game().map(drop))?;
        Ok(found)
    };
    json.get("logbook").map(checked)
}

impl Logbook {
    /// Reads a logbook that [`to_json`](Self::to_json) or the web page wrote. An error says why the text cannot be read.
    pub fn from_json(text: &str) -> Result<Logbook, Message> {
        let rest = logbook_in(text)
            .ok_or_else(|| message!("this is no file of a player's progress"))??;
        let [drills, repertoire] = [&rest.drills, &rest.repertoire]
            .map(|all| all.iter().flat_map(wire::Drill::read).collect());
        Ok(Logbook { drills, repertoire, rest })
    }

    /// Returns the whole logbook as JSON text, with the version of its format.
    pub fn to_json(&self) -> String {
        let [drills, repertoire] =
            [&self.drills, &self.repertoire].map(|all| all.iter().map(wire::Drill::from).collect());
        wire::json(wire::Logbook { logbook: VERSION, drills, repertoire, ..self.rest.clone() })
            .to_string()
    }

    /// Adds the drills of `coach` that the logbook does not have yet, and returns how many were added.
    pub fn add(&mut self, coach: &Coach) -> usize {
        let known: HashSet<_> = self.drills.iter().map(|drill| drill.game.position()).collect();
        let before = self.drills.len();
        self.drills.extend(
            coach.drills.iter().filter(|drill| !known.contains(&drill.game.position())).cloned(),
        );
        self.drills.len() - before
    }

    /// Keeps a drill of the built-in strategy, in place of any earlier one of its position.
    pub fn learn(&mut self, drill: Drill) {
        self.repertoire
            .retain(|earlier| earlier.game.position().key() != drill.game.position().key());
        self.repertoire.push(drill);
    }

    /// Returns the drill that has been due the longest, if any is due at `now`, in seconds since 1970.
    pub fn due(&mut self, now: u64) -> Option<&mut Drill> {
        self.drills.iter_mut().filter(|drill| drill.due <= now).min_by_key(|drill| drill.due)
    }
}
