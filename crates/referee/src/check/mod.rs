//! The test cases of `quatre check`, which finds an engine's mistakes in the protocol. Each case gets a new process.

mod probe;
mod protocol;
mod sites;

use quatre_board::Size;

use crate::hosting::{Contestant, Fault, Site};
pub use probe::probe;

pub struct Case {
    pub name: &'static str,
    pub run: fn(&mut Contestant<'_>, Size) -> Result<(), Fault>,
    /// What the engine's author should change if the case fails.
    pub advice: &'static str,
}

/// Returns the test cases for a bot of `site`, or else for the line protocol. The first case checks that the engine starts.
pub fn cases(site: Option<Site>) -> &'static [Case] {
    match site {
        None => &protocol::CASES,
        Some(Site::Kaggle) => &sites::KAGGLE,
        Some(Site::CodinGame) => &sites::CODINGAME,
    }
}
