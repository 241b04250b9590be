//! A player's progress, as the terminal keeps it and the page exports it.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::Value;

use super::{Coach, Drill};
use crate::wire;

const VERSION: u64 = 1;

/// The drills, and whatever else the page has kept.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Logbook {
    /// The drills, in the order in which they came.
    pub drills: Vec<Drill>,
    rest: wire::Logbook,
}

/// The logbook that `text` is, checked, or none if it is something else.
pub fn logbook_in(text: &str) -> Option<Result<wire::Logbook, String>> {
    let json: Value = serde_json::from_str(text).ok()?;
    let checked = |version: &Value| {
        if version.as_u64() > Some(VERSION) {
            return Err("this progress was saved by a newer quatre".to_owned());
        }
        let found = wire::Logbook::deserialize(&json)
            .map_err(|cause| format!("this progress is damaged: {cause}"))?;
        found.drills.iter().try_for_each(|drill| drill.read().map(drop))?;
        found.games.iter().try_for_each(|entry| entry.place.game().map(drop))?;
        Ok(found)
    };
    json.get("logbook").map(checked)
}

impl Logbook {
    /// The one that [`to_json`](Self::to_json) or the page wrote. An error names its cause.
    pub fn from_json(text: &str) -> Result<Logbook, String> {
        let rest = logbook_in(text).ok_or("this is no file of a player's progress")??;
        Ok(Logbook { drills: rest.drills.iter().flat_map(wire::Drill::read).collect(), rest })
    }

    /// All of it, with its version.
    pub fn to_json(&self) -> String {
        let drills = self.drills.iter().map(wire::Drill::from).collect();
        wire::json(wire::Logbook { logbook: VERSION, drills, ..self.rest.clone() }).to_string()
    }

    /// Takes up the drills of `coach` that it lacks, and returns how many.
    pub fn add(&mut self, coach: &Coach) -> usize {
        let known: HashSet<_> = self.drills.iter().map(|drill| drill.game.position()).collect();
        let before = self.drills.len();
        self.drills.extend(
            coach.drills.iter().filter(|drill| !known.contains(&drill.game.position())).cloned(),
        );
        self.drills.len() - before
    }

    /// The drill that has been due the longest, if any is.
    pub fn due(&mut self, now: u64) -> Option<&mut Drill> {
        self.drills.iter_mut().filter(|drill| drill.due <= now).min_by_key(|drill| drill.due)
    }
}
