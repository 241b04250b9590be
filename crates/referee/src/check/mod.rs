//! What an engine must get right, case by case. Each begins with an engine that has just been started.

mod protocol;
mod sites;

use quatre_board::{Game, Size};

use crate::hosting::{Contestant, Fault, Site};

pub struct Case {
    pub name: &'static str,
    pub run: fn(&mut Contestant<'_>, Games) -> Result<(), Fault>,
    /// What to change if it fails.
    pub advice: &'static str,
}

/// Those of a bot from a `site`, or else of the line protocol. The first is that it starts.
pub fn cases(site: Option<Site>) -> &'static [Case] {
    match site {
        None => &protocol::CASES,
        Some(Site::Kaggle) => &sites::KAGGLE,
        Some(Site::CodinGame) => &sites::CODINGAME,
    }
}

/// Where the games that an engine is shown come from.
#[derive(Clone, Copy)]
pub struct Games {
    pub size: Size,
    /// A seeded game of so many moves, if one is found.
    pub find: fn(Size, usize) -> Option<Game>,
}

impl Games {
    /// A game of `plies` moves, or fewer if none is found.
    fn of(self, plies: usize) -> Game {
        (0..=plies)
            .rev()
            .find_map(|plies| (self.find)(self.size, plies))
            .expect("the empty board is a game")
    }
}
