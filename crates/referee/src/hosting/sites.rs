//! The messages that Kaggle's ConnectX (as in `kaggle_environments`) and CodinGame's referee send to a bot.

use std::path::Path;
use std::time::Duration;

use quatre_board::{Game, Player, Position, Size};
use serde_json::json;

use super::messages::{Reply, Swap};
use crate::records::episode;

/// A contest site whose bots the referee can run unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Kaggle,
    CodinGame,
}

/// The move number by which CodinGame means the swap, in which the second player takes over the first stone.
const STEAL: &str = "-2";

impl Site {
    /// Returns the milliseconds that the site allows for a move.
    pub fn movetime(self) -> u64 {
        match self {
            Site::Kaggle => 2000,
            Site::CodinGame => 100,
        }
    }

    /// The reserve of time that Kaggle gives a bot in each game, for moves that exceed their limit.
    pub const OVERAGE: Duration = Duration::from_secs(60);
    /// The time that CodinGame allows for a bot's first turn.
    pub const FIRST_TURN: Duration = Duration::from_secs(1);

    /// Returns the size of CodinGame's board, 9x7.
    pub fn wide_board() -> Size {
        Size::new(9, 7, 4).expect("the size is within the limits")
    }
}

/// Returns the command that runs a Kaggle submission through `kaggle.py`. The last of `words` is the submission, and any before
/// it are the command for Python. An archive is unpacked into `folder`.
pub fn kaggle_command(mut words: Vec<String>, folder: &Path) -> Vec<String> {
    let file = words.pop().unwrap_or_default();
    words.extend(
        words.is_empty().then(|| if cfg!(windows) { "python" } else { "python3" }.to_owned()),
    );
    words.extend(["-c".to_owned(), include_str!("kaggle.py").to_owned(), file]);
    words.push(folder.display().to_string());
    words
}

/// Returns the line that asks a Kaggle submission for its move.
pub fn kaggle_turn(position: &Position, movetime: Duration, overage: Duration) -> String {
    let observation = episode::observation(position, position.mover(), overage);
    format!("go {}", json!([observation, episode::configuration(position.size(), movetime)]))
}

/// Returns the input of one turn on CodinGame. The player who began has the id 0, even with the yellow stones after a swap.
pub fn codingame_turn(game: &Game, swap: Swap) -> Vec<String> {
    let (position, is_taken) = (game.position(), usize::from(swap == Swap::Taken));
    let (id, turn) = (|player: Player| player as usize ^ is_taken, position.plies() + is_taken);
    let cells: Vec<char> =
        position.cells().map(|stone| stone.map_or('.', |player| ['0', '1'][id(player)])).collect();
    let free = game.size().columns().filter(|&column| position.play(column).is_ok());
    let mut actions: Vec<String> = free.map(|column| column.index().to_string()).collect();
    actions.extend(swap.is_offered(&position).then(|| STEAL.to_owned()));
    let last = match game.moves() {
        [] => "-1".to_owned(),
        [_] if swap == Swap::Taken => STEAL.to_owned(),
        [.., column] => column.index().to_string(),
    };
    let ids = (turn < 2).then(|| format!("{turn} {}", 1 - turn));
    let rows = cells.chunks(game.size().width()).map(String::from_iter);
    ids.into_iter()
        .chain([turn.to_string()])
        .chain(rows)
        .chain([actions.len().to_string()])
        .chain(actions)
        .chain([last])
        .collect()
}

/// Parses a line from a CodinGame bot. Every line is a move, which a message may follow.
pub fn codingame_reply(line: &str) -> Option<Reply> {
    let word = line.split(' ').next().unwrap_or_default();
    let is_swap = word == STEAL || word.eq_ignore_ascii_case("steal");
    Some(Reply::BestMove(Some(if is_swap { Swap::WORD } else { word }.to_owned())))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected lines of each turn's input are in the order in which CodinGame's own referee sends them.
    #[test]
    fn a_stolen_stone_changes_its_number() {
        let turn = |moves: &str, swap| {
            let game = Game::parse(moves, Size::new(5, 4, 4).unwrap(), Default::default()).unwrap();
            codingame_turn(&game, swap).join("|")
        };
        assert_eq!(turn("", Swap::Open), "0 1|0|.....|.....|.....|.....|5|0|1|2|3|4|-1");
        assert_eq!(turn("3", Swap::Open), "1 0|1|.....|.....|.....|..0..|6|0|1|2|3|4|-2|2");
        assert_eq!(turn("3", Swap::Taken), "2|.....|.....|.....|..1..|5|0|1|2|3|4|-2");
        assert_eq!(turn("3333", Swap::Taken), "5|..0..|..1..|..0..|..1..|4|0|1|3|4|2");
        assert_eq!(turn("31", Swap::Open), "2|.....|.....|.....|1.0..|5|0|1|2|3|4|0");
    }
}
