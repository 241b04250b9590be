//! The test cases of `quatre check`, which finds an engine's mistakes in the protocol. Each case gets a new process.

mod case;
mod probe;
mod protocol;
mod sites;

pub use case::Case;
pub use probe::probe;

use crate::hosting::Site;

/// Returns the test cases for a bot of `site`, or else for the line protocol. The first case checks that the engine starts.
pub fn cases(site: Option<Site>) -> &'static [Case] {
    match site {
        None => &protocol::CASES,
        Some(Site::Kaggle) => &sites::KAGGLE,
        Some(Site::CodinGame) => &sites::CODINGAME,
    }
}
