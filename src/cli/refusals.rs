//! Telling of bad records, without burying the answers.

use std::fmt::Display;

use super::common::complain;

/// How many errors are listed.
const LISTED: u64 = 20;

/// A count of the records that were answered, and of those that were refused.
#[derive(Default)]
pub struct Refusals {
    pub answered: u64,
    refused: u64,
}

impl Refusals {
    pub fn add(&mut self, error: impl Display) {
        self.refused += 1;
        if self.refused <= LISTED {
            complain(format_args!("error: {error}"));
        }
    }

    /// Sums up. Returns whether no record was refused.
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
