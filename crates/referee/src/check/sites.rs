//! The cases of a bot from Kaggle or CodinGame. It is held to its time in each.

use std::time::Duration;

use quatre_board::Position;

use super::{Case, Games};
use crate::hosting::{Bout, Choice, Contestant, Fault, Swap};

const KAGGLE_GAME: &str = "Return a plain int from 0, within actTimeout and the overage. Your stones are obs.mark, and the board begins with its top row.";
const CODINGAME_GAME: &str = "Read all lines of a turn, and print one line that begins with a column from 0. Flush it, and debug on standard error.";

pub const KAGGLE: [Case; 4] = [
    Case {
        name: "loading",
        run: |bot, _| bot.new_game(0),
        advice: "The file must run with this Python, and the last function or class that it defines or imports is the agent.",
    },
    Case {
        name: "a game as the first player",
        run: |bot, games| game(bot, games, 0, Swap::Off),
        advice: KAGGLE_GAME,
    },
    Case {
        name: "a game as the second player",
        run: |bot, games| game(bot, games, 1, Swap::Off),
        advice: KAGGLE_GAME,
    },
    Case {
        name: "full columns",
        run: |bot, games| {
            (5..13).try_for_each(|empty| {
                bot.new_game(0)?;
                ask(bot, (&games.of(games.size.cells() - empty), Swap::Off)).map(drop)
            })
        },
        advice: "Never play a column whose top cell, obs.board[column], is not 0.",
    },
];

pub const CODINGAME: [Case; 3] = [
    Case {
        name: "a game as the first player",
        run: |bot, games| game(bot, games, 0, Swap::Open),
        advice: CODINGAME_GAME,
    },
    Case {
        name: "a game as the second player",
        run: |bot, games| game(bot, games, 1, Swap::Open),
        advice: CODINGAME_GAME,
    },
    Case {
        name: "a stolen stone",
        run: |bot, games| game(bot, games, 0, Swap::Taken),
        advice: "When the opponent's last action is -2, your first stone is now theirs, and you move again.",
    },
];

fn ask(bot: &mut Contestant<'_>, turn: (&quatre_board::Game, Swap)) -> Result<Choice, Fault> {
    let limits = bot.entrant.limits;
    bot.ask(turn, limits, limits.movetime.map(Duration::from_millis)).map(|(choice, _)| choice)
}

/// A whole game in which the bot has the `seat` 0 if it begins. Its opponent steals if the swap is to be `Taken`, and then
/// fills the middle columns, blocks, and never wins by choice.
fn game(bot: &mut Contestant<'_>, games: Games, seat: usize, swap: Swap) -> Result<(), Fault> {
    let rule = if swap == Swap::Off { Swap::Off } else { Swap::Open };
    let mut bout = Bout { game: games.of(0), swap: rule, used: Default::default() };
    bot.new_game(0)?;
    let is_won = |position: &Position| position.outcome().is_some();
    let harm = |(_, child): &(_, Position)| {
        (is_won(child), child.children().any(|(_, next)| is_won(&next)))
    };
    while let Some((column, _)) = bout.game.position().children().min_by_key(harm) {
        let position = bout.game.position();
        bout.make(match () {
            _ if bout.seat(position.mover()) == seat => ask(bot, (&bout.game, bout.swap))?,
            _ if swap == Swap::Taken && bout.swap.is_offered(&position) => Choice::Swap,
            _ => Choice::Column(column),
        });
    }
    Ok(())
}
