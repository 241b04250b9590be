//! A refereed game, as one line of JSON. docs/matches.md describes the fields.

use std::fmt;

use quatre_board::notation::{Notation, ParseError};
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

/// The record of one refereed game, which is stored as one line of JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameRecord {
    /// The version of this format.
    pub version: u64,
    /// The game's number in its match, from 1.
    pub game: usize,
    /// The board's width.
    pub width: usize,
    /// The board's height.
    pub height: usize,
    /// The number of stones in a row that wins.
    pub connect: usize,
    /// The name of the player who has the red stones, which move first.
    pub red: String,
    /// The name of the player who has the yellow stones.
    pub yellow: String,
    /// The FEN of the position at which the game began, unless that was the empty board.
    pub start: Option<String>,
    /// All moves from the starting position, as columns that count from 1.
    pub moves: String,
    /// How many of the first moves were a set opening, which the players did not choose.
    pub opening: usize,
    /// The result: `1-0` if red won, `0-1` if yellow won, or `1/2-1/2`.
    pub result: String,
    /// How the game ended.
    pub reason: Ending,
    /// What the loser did wrong, if the game was lost by forfeit.
    pub detail: Option<String>,
    /// The solver's judgement of the moves after the opening.
    pub audit: Option<Audit>,
    /// Under the swap rule, whether red took over the first stone from yellow, who had played it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub swapped: Option<bool>,
    /// The milliseconds that red and yellow took in all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<[f64; 2]>,
    /// A checksum of the match's settings, which shows whether a resumed match is the same one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settings: Option<String>,
}

impl GameRecord {
    /// The version of the format that this release writes, which is also the newest that it reads.
    const VERSION: u64 = 1;

    /// Creates the record of game `number`, whose first `opening` moves were set. `forfeit` says why a player lost, if the game
    /// did not end on the board.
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

    /// Parses one line of JSON.
    pub fn parse(line: &str) -> Result<GameRecord, ParseError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let record = serde_json::from_str::<GameRecord>(line).map_err(|cause| {
            format!("bad game record: {cause}").replace("line 1 column", "column")
        });
        let version = record.as_ref().map(|record| record.version);
        if let Ok(version) =
            version.or_else(|_| serde_json::from_str(line).map(|v: Versioned| v.version))
            && version > Self::VERSION
        {
            let cause = format!("a game record of version {version} needs a newer quatre");
            return Err(ParseError::new(cause));
        }
        let record = record.map_err(ParseError::new)?;
        let no_result = || format!("bad game record: {} is no result", quoted(&record.result));
        record.outcome().ok_or_else(no_result).map_err(ParseError::new)?;
        Ok(record)
    }

    /// Returns the game's result, or `None` if the field `result` is not valid.
    pub fn outcome(&self) -> Option<Outcome> {
        about::outcome(&self.result)
    }

    /// Returns what `player` scored in the game: 0 for a loss, 1 for a draw and 2 for a win.
    pub(crate) fn half_points(&self, player: Player) -> usize {
        match self.outcome() {
            Some(Outcome::Win(winner)) => 2 * usize::from(winner == player),
            _ => 1,
        }
    }

    /// Replays the record's moves.
    #[doc(hidden)]
    pub fn to_game(&self) -> Result<Game, ParseError> {
        let size = Size::new(self.width, self.height, self.connect)
            .map_err(|cause| ParseError::new(format!("bad game record: {cause}")))?;
        let mut game =
            Game::parse(self.start.as_deref().unwrap_or_default(), size, Notation::FromOne)?;
        Notation::FromOne.read(&self.moves, &mut game).map(|()| game)
    }

    /// Returns who played the game, and how it ended.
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
