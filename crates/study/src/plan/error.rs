use quatre_board::{Game, Notation, Player};

/// Why there is no strategy to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The player that a strategy was asked for loses against perfect play.
    #[error("{0} loses this position against perfect play, so no plan can help")]
    Lost(Player),
    /// The limit was reached before any whole strategy was found.
    #[error("no whole strategy was found within the limit")]
    NotFound,
    /// The limit was reached before every defence was followed, or a plan leads to too many positions.
    #[error("the strategy has too many lines to be checked within the limit")]
    Unchecked,
    /// A defence beats the strategy.
    #[error("the strategy fails after {}: {cause}", moves(game))]
    Fails {
        /// The moves from the empty board that lead to the fault.
        game: Box<Game>,
        /// What goes wrong there.
        cause: &'static str,
    },
    /// The text is no strategy, for the given reason.
    #[error("this is no strategy: {0}")]
    Malformed(String),
    /// The strategy to go on from is for another position, or another player.
    #[error("the earlier strategy is for another position or player")]
    Unrelated,
}

fn moves(game: &Game) -> String {
    match game.moves() {
        [] => "no move".to_owned(),
        moves => Notation::FromOne.write(&game.start(), moves),
    }
}
