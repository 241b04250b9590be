//! Reporting bad records, with a limit so that the errors do not bury the answers.

use std::fmt::Display;

use quatre::Game;
use quatre::records::{Item, Notes, Place};
use quatre_platform::message;

use super::common::{complain, said};

/// The most errors that are printed one by one.
const LISTED: u64 = 20;

/// The numbers of input records that were answered and that were refused.
#[derive(Default)]
pub struct Refusals {
    pub answered: u64,
    refused: u64,
}

impl Refusals {
    pub fn add(&mut self, error: impl Display) {
        self.refused += 1;
        if self.refused <= LISTED {
            complain(said(message!("error: {cause}", cause = error.to_string())));
        }
    }

    /// Returns the game in `item`. An error or a warning is reported instead.
    pub fn game(&mut self, place: &Place, item: Item) -> Option<(Game, Notes)> {
        match item {
            Item::Game(game, notes) => return Some((game, notes)),
            Item::Error(cause, _) => self.add(said(place.of(cause))),
            Item::Warning(text) => {
                complain(said(message!("warning: {cause}", cause = place.of(text))))
            }
        }
        None
    }

    /// Prints the total of refused records if some went unlisted. Returns whether no record was refused.
    pub fn finish(&self) -> bool {
        let (refused, total) = (self.refused, self.refused + self.answered);
        if refused > LISTED {
            complain(format_args!(
                "error: {refused} of {total} records were refused; only the first {LISTED} are listed"
            ));
        }
        refused == 0
    }
}
