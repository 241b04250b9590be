//! What a file says of a game besides its moves.

use quatre_board::{Game, Outcome, Player};
use serde_json::Value;

/// Who played a game, and how it ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    /// The game's number in its match.
    pub number: Option<usize>,
    /// The names of red and yellow.
    pub names: Option<[String; 2]>,
    /// How many of the game's first moves were a set opening, which the players did not choose.
    pub opening: usize,
    /// Under the swap rule, whether red took over the first stone from yellow, who had played it.
    pub swapped: Option<bool>,
    /// The result as the file states it: `1-0`, `0-1` or `1/2-1/2`.
    pub result: Option<String>,
    /// What the loser did wrong, if the game was lost by forfeit.
    pub forfeit: Option<String>,
}

impl About {
    /// Returns the result that the file states or, if it states none, the result of `game` on the board.
    pub fn outcome(&self, game: &Game) -> Option<Outcome> {
        self.result.as_deref().and_then(outcome).or(game.position().outcome())
    }

    /// Gives each player the other colour.
    pub fn swap_colours(&mut self) {
        self.names.iter_mut().for_each(|names| names.reverse());
        if let Some(Outcome::Win(winner)) = self.result.as_deref().and_then(outcome) {
            self.result = Some(spelling(Outcome::Win(winner.opponent())).to_owned());
        }
    }

    /// Adds the game's number, players, result and forfeit to `review`, which is the JSON of a review of `game`.
    pub fn annotate(&self, game: &Game, mut review: Value) -> Value {
        let (red, yellow) = self.names.clone().map(<(String, String)>::from).unzip();
        let result = self.outcome(game).map(Outcome::word);
        let facts = [
            ("number", self.number.into()),
            ("red", red.into()),
            ("yellow", yellow.into()),
            ("result", result.into()),
            ("forfeit", self.forfeit.clone().into()),
        ];
        facts.into_iter().for_each(|(name, value)| review[name] = value);
        review
    }
}

/// Returns a result as PGN and game records spell it, such as `1-0`.
pub(super) fn spelling(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(Player::Red) => "1-0",
        Outcome::Win(Player::Yellow) => "0-1",
        Outcome::Draw => "1/2-1/2",
    }
}

/// Parses a result such as `1-0`.
pub(super) fn outcome(result: &str) -> Option<Outcome> {
    [Outcome::Win(Player::Red), Outcome::Win(Player::Yellow), Outcome::Draw]
        .into_iter()
        .find(|&outcome| spelling(outcome) == result)
}
