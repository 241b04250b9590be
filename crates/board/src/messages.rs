//! The messages of the errors that break the rules of the game, and the values that stand in messages.

use quatre_platform::text::Message;
use quatre_platform::{message, verbatim, worded};

use crate::{Column, IllegalMove, Outcome, Player, SetupError, Size, SizeError};

verbatim!(Column);
worded!(IllegalMove, SetupError, SizeError);

impl From<Player> for Message {
    fn from(player: Player) -> Message {
        if player == Player::Red { message!("red") } else { message!("yellow") }
    }
}

impl From<Outcome> for Message {
    fn from(outcome: Outcome) -> Message {
        match outcome {
            Outcome::Win(player) => message!("{player} has won", player),
            Outcome::Draw => message!("it is a draw"),
        }
    }
}

impl From<Size> for Message {
    fn from(size: Size) -> Message {
        match (format!("{}x{}", size.width(), size.height()), size.connect()) {
            (sides, 4) => sides.into(),
            (sides, connect) => message!("{sides} connect {connect}", sides, connect),
        }
    }
}

impl From<IllegalMove> for Message {
    fn from(error: IllegalMove) -> Message {
        match error {
            IllegalMove::NoSuchColumn(count) => {
                message!("the board has only {count} columns", count)
            }
            IllegalMove::ColumnFull(column) => message!("column {column} is full", column),
            IllegalMove::GameOver(ending) => message!("the game is over: {ending}", ending),
        }
    }
}

impl From<SizeError> for Message {
    fn from(error: SizeError) -> Message {
        match error {
            SizeError::Side(width, height) => message!(
                "a {width}x{height} board is not supported: width and height go from 4 to 16",
                width,
                height
            ),
            SizeError::Area(width, height) => message!(
                "a {width}x{height} board is too large: width times (height + 1) must be at most 128",
                width,
                height
            ),
            SizeError::Connect(count) => message!(
                "lines of {count} are not supported: a winning line has 4 or 5 stones",
                count
            ),
            SizeError::Spelling => message!("expected a width and a height, such as 8x7"),
            SizeError::NotBuilt => message!("this build has only the standard board"),
            SizeError::NotFive => message!("in five-in-a-row a winning line has 5 stones"),
        }
    }
}

impl From<SetupError> for Message {
    fn from(error: SetupError) -> Message {
        let cause = match error {
            SetupError::Floating(column) => {
                message!("a stone floats over an empty cell in column {column}", column)
            }
            SetupError::Counts(red, yellow) => message!(
                "red has {red} stones and yellow {yellow}, but they take turns",
                red,
                yellow
            ),
            SetupError::Mover(player) => {
                message!("the stones say that {player} is to move", player)
            }
            SetupError::AfterWin(player) => message!(
                "{player} has a line that the last move cannot have made, so the game had ended before",
                player
            ),
            SetupError::NoOrder => {
                message!("no order of alternating moves stacks the stones this way")
            }
            SetupError::Undecided(most) => message!(
                "no order of moves for this board was found in {most} tries: give its moves",
                most
            ),
        };
        message!("impossible position: {cause}", cause)
    }
}
