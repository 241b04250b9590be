//! The flags that choose which games of a file are reviewed.

use std::ops::RangeInclusive;

use quatre::records::About;
use quatre::{Game, Outcome, Player};

use crate::cli::common::range;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Wanted {
    /// The engine of --engine won, or red if none is named
    Win,
    /// The engine of --engine lost, or red if none is named
    Loss,
    #[value(alias = "1/2-1/2")]
    Draw,
    #[value(alias = "1-0")]
    Red,
    #[value(alias = "0-1")]
    Yellow,
    Forfeit,
}

#[derive(clap::Args)]
pub struct PickArgs {
    /// Only the games that this engine played
    #[arg(long, value_name = "NAME")]
    engine: Option<String>,
    /// Only the games with this result
    #[arg(long, value_enum, ignore_case = true)]
    result: Option<Wanted>,
    /// Only the games with these numbers, such as 3,10-12
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',', value_parser = range)]
    game: Vec<RangeInclusive<usize>>,
}

impl PickArgs {
    /// Returns the highest game number that `--game` asks for, or 0 without that flag.
    pub fn highest(&self) -> usize {
        self.game.iter().map(|range| *range.end()).max().unwrap_or(0)
    }

    /// Tells whether `game` fits the flags. A game that has no number of its own is numbered by its `place` in the input.
    pub fn takes(&self, game: &Game, about: &About, place: usize) -> bool {
        let is_engine = |player: &Player| match (&self.engine, &about.names) {
            (Some(engine), Some(names)) => names[*player as usize].eq_ignore_ascii_case(engine),
            (engine, _) => engine.is_none() && *player == game.start().first(),
        };
        let outcome = about.outcome(game);
        let has_result = |own: Player| match self.result {
            None => true,
            Some(Wanted::Win) => outcome == Some(Outcome::Win(own)),
            Some(Wanted::Loss) => outcome == Some(Outcome::Win(own.opponent())),
            Some(Wanted::Draw) => outcome == Some(Outcome::Draw),
            Some(Wanted::Red) => outcome == Some(Outcome::Win(Player::Red)),
            Some(Wanted::Yellow) => outcome == Some(Outcome::Win(Player::Yellow)),
            Some(Wanted::Forfeit) => about.forfeit.is_some(),
        };
        let number = about.number.unwrap_or(place);
        (self.game.is_empty() || self.game.iter().any(|range| range.contains(&number)))
            && [Player::Red, Player::Yellow].into_iter().filter(is_engine).any(has_result)
    }
}
