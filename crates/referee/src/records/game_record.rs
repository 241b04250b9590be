//! A refereed game, as one line of JSON. docs/matches.md describes the fields.

use std::fmt;

use quatre_board::notation::{self, Notation, ParseError};
use quatre_board::{Game, Outcome, Player, Size};
use quatre_platform::text::quoted;
use serde::{Deserialize, Serialize};

use super::about::{self, About};
use crate::records::Audit;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// The winner completed a line.
    Line,
    /// The board filled up.
    FullBoard,
    /// The loser sent something that is no legal move.
    IllegalMove,
    /// The loser's process ended.
    Crash,
    /// The loser stopped answering.
    Hang,
    /// The loser's time ran out.
    Flag,
}

/// One game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameRecord {
    /// The version of this format.
    pub version: u64,
    /// Its number in the match, from 1.
    pub game: usize,
    /// The board's width.
    pub width: usize,
    /// The board's height.
    pub height: usize,
    /// The length of a line.
    pub connect: usize,
    /// The name of the player with the first stone.
    pub red: String,
    /// That of the other.
    pub yellow: String,
    /// The FEN at which it began, unless that was the empty board.
    pub start: Option<String>,
    /// All moves from there, in digits from 1.
    pub moves: String,
    /// How many of those the opening gave.
    pub opening: usize,
    /// `1-0` when red won, `0-1` or `1/2-1/2`.
    pub result: String,
    /// How it ended.
    pub reason: Ending,
    /// What exactly went wrong, if something did.
    pub detail: Option<String>,
    /// The solver's judgement of the moves after the opening.
    pub audit: Option<Audit>,
    /// Under the swap rule, whether red took over the first stone from yellow, who had played it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub swapped: Option<bool>,
    /// The milliseconds that red and yellow took in all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<[f64; 2]>,
    /// A fingerprint of its match's settings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settings: Option<String>,
}

impl GameRecord {
    /// The version that is written, and the latest that is read.
    const VERSION: u64 = 1;

    /// The record of game `number` between red and yellow, whose first `opening` moves were given. It
    /// has a `forfeit` if the rules did not end it.
    pub fn new(
        number: usize,
        [red, yellow]: [&str; 2],
        game: &Game,
        opening: usize,
        outcome: Outcome,
        forfeit: Option<(Ending, String)>,
    ) -> GameRecord {
        let by_rules = if outcome == Outcome::Draw { Ending::FullBoard } else { Ending::Line };
        let (reason, detail) = forfeit.unzip();
        GameRecord {
            version: GameRecord::VERSION,
            game: number,
            width: game.size().width(),
            height: game.size().height(),
            connect: game.size().connect(),
            red: red.to_owned(),
            yellow: yellow.to_owned(),
            start: (game.start().plies() > 0).then(|| game.start().fen()),
            moves: Notation::FromOne.write(&game.start(), game.moves()),
            opening,
            result: about::spelling(outcome).to_owned(),
            reason: reason.unwrap_or(by_rules),
            detail,
            audit: None,
            swapped: None,
            time: None,
            settings: None,
        }
    }

    /// The record on a line.
    pub fn parse(line: &str) -> Result<GameRecord, ParseError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let record = serde_json::from_str::<GameRecord>(line).map_err(|cause| {
            format!("bad game record: {cause}").replace("line 1 column", "column")
        });
        match record
            .as_ref()
            .map(|record| record.version)
            .or_else(|_| serde_json::from_str(line).map(|v: Versioned| v.version))
        {
            Ok(version) if version > Self::VERSION => {
                Err(format!("a game record of version {version} needs a newer quatre"))
            }
            _ => record.and_then(|record| match record.outcome() {
                Some(_) => Ok(record),
                None => Err(format!("bad game record: {} is no result", quoted(&record.result))),
            }),
        }
        .map_err(ParseError::text)
    }

    /// Its result, unless that is not one of the three.
    pub fn outcome(&self) -> Option<Outcome> {
        about::outcome(&self.result)
    }

    /// What `player` got from a game: 0 for a loss, 1 for a draw and 2 for a win.
    pub(crate) fn half_points(&self, player: Player) -> usize {
        match self.outcome() {
            Some(Outcome::Win(winner)) => 2 * usize::from(winner == player),
            _ => 1,
        }
    }

    /// Its moves, played out.
    #[doc(hidden)]
    pub fn to_game(&self) -> Result<Game, ParseError> {
        let size = Size::new(self.width, self.height, self.connect)
            .map_err(|cause| ParseError::text(format!("bad game record: {cause}")))?;
        let mut game =
            notation::parse(self.start.as_deref().unwrap_or_default(), size, Notation::FromOne)?;
        Notation::FromOne.read(&self.moves, &mut game).map(|()| game)
    }

    /// Who played it, and how it ended.
    pub fn about(&self) -> About {
        About {
            number: Some(self.game),
            names: Some([self.red.clone(), self.yellow.clone()]),
            opening: self.opening,
            swapped: self.swapped,
            result: Some(self.result.clone()),
            forfeit: self.detail.as_ref().map(|detail| format!("{}: {detail}", self.reason)),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Ending::Line => "line",
            Ending::FullBoard => "full board",
            Ending::IllegalMove => "illegal move",
            Ending::Crash => "crash",
            Ending::Hang => "hang",
            Ending::Flag => "flag",
        })
    }
}
