//! What an engine must get right, case by case. Each begins with an engine that has just been started.

mod probe;
mod protocol;
mod sites;

use quatre_board::Size;

use crate::hosting::{Contestant, Fault, Site};
pub use probe::probe;

pub struct Case {
    pub name: &'static str,
    pub run: fn(&mut Contestant<'_>, Size) -> Result<(), Fault>,
    /// What to change if it fails.
    pub advice: &'static str,
}

/// The cases of a bot from a `site`, or else of the line protocol. The first is that it starts.
pub fn cases(site: Option<Site>) -> &'static [Case] {
    match site {
        None => &protocol::CASES,
        Some(Site::Kaggle) => &sites::KAGGLE,
        Some(Site::CodinGame) => &sites::CODINGAME,
    }
}
