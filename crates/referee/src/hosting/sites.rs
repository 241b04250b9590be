//! What two contest sites send to a bot. Kaggle's ConnectX is after its `kaggle_environments`, and CodinGame after its referee.

use std::path::Path;
use std::time::Duration;

use quatre_board::{Game, Player, Position, Size};
use serde_json::json;

use super::messages::{Reply, Swap};
use crate::records::episode;

/// A site whose bots are hosted as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Kaggle,
    CodinGame,
}

/// CodinGame's number for the swap.
const STEAL: &str = "-2";

impl Site {
    /// The milliseconds for a move there.
    pub fn movetime(self) -> u64 {
        match self {
            Site::Kaggle => 2000,
            Site::CodinGame => 100,
        }
    }

    /// What Kaggle lets a bot's moves overrun by in one game.
    pub const OVERAGE: Duration = Duration::from_secs(60);
    /// The least that CodinGame gives a first turn.
    pub const FIRST_TURN: Duration = Duration::from_secs(1);

    /// CodinGame's board.
    pub fn wide_board() -> Size {
        Size::new(9, 7, 4).expect("the size is within the limits")
    }
}

/// The command that runs a submission, which is the last of `words`. Any others start Python.
/// An archive is unpacked into `folder`.
pub fn kaggle_command(mut words: Vec<String>, folder: &Path) -> Vec<String> {
    let file = words.pop().unwrap_or_default();
    words.extend(
        words.is_empty().then(|| if cfg!(windows) { "python" } else { "python3" }.to_owned()),
    );
    words.extend(["-c".to_owned(), include_str!("kaggle.py").to_owned(), file]);
    words.push(folder.display().to_string());
    words
}

/// The line that asks a submission for its move.
pub fn kaggle_turn(position: &Position, movetime: Duration, overage: Duration) -> String {
    let mut observation = episode::observation(position, position.mover());
    observation["remainingOverageTime"] = episode::seconds(overage);
    format!("go {}", json!([observation, episode::configuration(position.size(), movetime)]))
}

/// The lines of one turn on CodinGame. The player who began is 0, and after a swap has the yellow stones.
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

/// Each line of such a bot's is a move, which a message may follow.
pub fn codingame_reply(line: &str) -> Option<Reply> {
    let word = line.split(' ').next().unwrap_or_default();
    let is_swap = word == STEAL || word.eq_ignore_ascii_case("steal");
    Some(Reply::BestMove(Some(if is_swap { Swap::WORD } else { word }.to_owned())))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The order of the lines is that of CodinGame's own referee.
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
