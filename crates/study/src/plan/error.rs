use quatre_board::{Game, Notation, Player};
use quatre_platform::text::Message;
use quatre_platform::{message, worded};

/// Why there is no strategy to show.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlanError {
    /// The game has ended.
    GameOver,
    /// The player that a strategy was asked for loses against perfect play.
    Lost(Player),
    /// The limit was reached before any whole strategy was found.
    NotFound,
    /// The limit was reached before every defence was followed, or a plan leads to too many positions.
    Unchecked,
    /// A defence beats the strategy.
    Fails {
        /// The moves from the empty board that lead to the fault.
        game: Box<Game>,
        /// What goes wrong there.
        cause: Message,
    },
    /// The text is no strategy, for the given reason.
    Malformed(String),
    /// The strategy to go on from is for another position, or another player.
    Unrelated,
}

impl From<PlanError> for Message {
    fn from(error: PlanError) -> Message {
        match error {
            PlanError::GameOver => message!("the game is over"),
            PlanError::Lost(player) => message!(
                "{player} loses this position against perfect play, so no plan can help",
                player
            ),
            PlanError::NotFound => message!("no whole strategy was found within the limit"),
            PlanError::Unchecked => {
                message!("the strategy has too many lines to be checked within the limit")
            }
            PlanError::Fails { game, cause } => {
                message!("the strategy fails after {moves}: {cause}", moves = moves(&game), cause)
            }
            PlanError::Malformed(cause) => message!("this is no strategy")
                .in_english(format_args!("this is no strategy: {cause}")),
            PlanError::Unrelated => {
                message!("the earlier strategy is for another position or player")
            }
        }
    }
}

worded!(PlanError);

fn moves(game: &Game) -> Message {
    match game.moves() {
        [] => message!("no move"),
        moves => Notation::FromOne.write(&game.start(), moves).into(),
    }
}
