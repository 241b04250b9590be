//! The test cases for a Kaggle or CodinGame bot. Each is a game from the empty board with the site's time limits, since a bot
//! meets nothing else there.

use std::time::Duration;

use quatre_board::{Column, Game, Position, Size};

use super::case::Case;
use crate::hosting::{Choice, Fault, LiveGame, RunningEngine, Swap};
use crate::records::Ending;

const KAGGLE_GAME: &str = "Return a plain int from 0, within actTimeout and the overage. Your stones are obs.mark, and the board begins with its top row.";
const CODINGAME_GAME: &str = "Read all lines of a turn, and print one line that begins with a column from 0. Flush it, and debug on standard error.";

pub const KAGGLE: [Case; 4] = [
    Case {
        name: "loading",
        run: |bot, size| {
            bot.new_game(0)?;
            match ask(bot, (&Game::new(Position::new(size)), Swap::Off)) {
                Err(Fault::Forfeit(Ending::IllegalMove, ..)) => Ok(()),
                other => other.map(drop),
            }
        },
        advice: "The file must run with this Python, and the last function or class that it defines or imports is the agent. Import your own modules at the top of the file: its folder is on sys.path only while it loads.",
    },
    Case {
        name: "a game as the first player",
        run: |bot, size| game(bot, size, 0, Opponent::Blocks),
        advice: KAGGLE_GAME,
    },
    Case {
        name: "a game as the second player",
        run: |bot, size| game(bot, size, 1, Opponent::Blocks),
        advice: KAGGLE_GAME,
    },
    Case {
        name: "full columns",
        run: |bot, size| (0..2).try_for_each(|seat| game(bot, size, seat, Opponent::Fills)),
        advice: "Never play a column whose top cell, obs.board[column], is not 0.",
    },
];

pub const CODINGAME: [Case; 3] = [
    Case {
        name: "a game as the first player",
        run: |bot, size| game(bot, size, 0, Opponent::Blocks),
        advice: CODINGAME_GAME,
    },
    Case {
        name: "a game as the second player",
        run: |bot, size| game(bot, size, 1, Opponent::Blocks),
        advice: CODINGAME_GAME,
    },
    Case {
        name: "a stolen stone",
        run: |bot, size| game(bot, size, 0, Opponent::Steals),
        advice: "When the opponent's last action is -2, your first stone is now theirs, and you move again.",
    },
];

/// How the bot's opponent plays in a test game. Every kind blocks the bot's wins, and avoids winning itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opponent {
    Blocks,
    /// The opponent uses the swap rule: it takes over the bot's first stone instead of replying to it.
    Steals,
    /// The opponent plays on top of the bot's last stone, so that the bot's favourite columns fill up.
    Fills,
}

pub(super) fn ask(bot: &mut RunningEngine<'_>, turn: (&Game, Swap)) -> Result<Choice, Fault> {
    let limits = bot.entrant.limits;
    bot.ask(turn, limits, limits.movetime.map(Duration::from_millis)).map(|(choice, _)| choice)
}

fn game(
    bot: &mut RunningEngine<'_>,
    size: Size,
    seat: usize,
    other: Opponent,
) -> Result<(), Fault> {
    play(bot, size, seat, other, &mut Vec::new())
}

/// Plays a whole game, which the bot begins if `seat` is 0. Adds each of the bot's positions to `turns`, with its choice.
pub(super) fn play(
    bot: &mut RunningEngine<'_>,
    size: Size,
    seat: usize,
    opponent: Opponent,
    turns: &mut Vec<(Game, Choice)>,
) -> Result<(), Fault> {
    let swap = bot.entrant.swap_rule();
    let mut live =
        LiveGame { game: Game::new(Position::new(size)), swap, used: Default::default() };
    bot.new_game(0)?;
    loop {
        let (position, last) = (live.game.position(), live.game.moves().last().copied());
        let is_won = |position: &Position| position.outcome().is_some();
        let harm = |(column, child): &(Column, Position)| {
            let strays = opponent == Opponent::Fills && Some(*column) != last;
            (is_won(child), child.children().any(|(_, next)| is_won(&next)), strays)
        };
        let Some((column, _)) = position.children().min_by_key(harm) else { return Ok(()) };
        if live.seat(position.mover()) == seat {
            let choice = ask(bot, (&live.game, live.swap))?;
            turns.push((live.game.clone(), choice));
            live.make(choice);
        } else if opponent == Opponent::Steals && live.swap.is_offered(&position) {
            live.make(Choice::Swap);
        } else {
            live.make(Choice::Column(column));
        }
    }
}
