//! Writes a game or its last position in each form that quatre offers.

use quatre_board::{Game, Notation, Player, Position, Size};
use quatre_referee::records::{About, episode, pgn};
use serde_json::json;

/// A form in which a game or its last position can be written. [`Reader`](crate::Reader) can read each of them back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// The moves from the empty board. If only a position is known, an order of moves that reaches it is searched for.
    Moves,
    /// A FEN with `r` and `y` for the stones, such as `7/7/7/7/3y3/3r3 r`.
    Fen,
    /// A FEN as Fairy-Stockfish writes it.
    Fairy,
    /// One line with a character for each cell, row by row from the top.
    Grid,
    /// A picture of the board with a line for each row, and the labels of the columns below.
    Diagram,
    /// A row of the UCI Connect-4 data set: `b`, `x` or `o` for each cell, column by column from the bottom.
    DataSet,
    /// An observation in Kaggle's ConnectX environment: a JSON object with `board` and `mark`.
    Kaggle,
    /// A whole episode of Kaggle's ConnectX, for its renderer.
    Episode,
    /// PGN, as cutegames writes it.
    Pgn,
    /// A JSON object with the game as `position`, and its last position as `fen`.
    Json,
}

impl Style {
    /// Writes `game` in this style, without a final line break. Returns `None` if the style needs moves from the empty board and
    /// none are found. `about` gives the players and the result, for PGN and episodes.
    ///
    /// ```
    /// use quatre::{Notation, records::Style};
    ///
    /// let game = "7/7/7/7/3y3/3r3 r".parse()?;
    /// assert_eq!(Style::Moves.write(&game, None, Notation::FromOne).as_deref(), Some("44"));
    /// # Ok::<(), quatre::ParseError>(())
    /// ```
    pub fn write(self, game: &Game, about: Option<&About>, notation: Notation) -> Option<String> {
        let (position, size) = (game.position(), game.size());
        let mark = |stone: Option<Player>| stone.map_or(0, |player| 1 + player as usize);
        Some(match self {
            // Nobody played the stones that this game begins with.
            Style::Moves if Position::start(Size::FIVE_IN_A_ROW, None) == Ok(game.start()) => game.write(notation),
            Style::Moves => from_the_start(game)?.write(notation),
            Style::Episode => episode::episode(&from_the_start(game)?, about.unwrap_or(&About::default())).to_string(),
            Style::Fen => position.fen(),
            Style::Fairy => position.fairy_fen(),
            Style::Grid => position.cells().map(|stone| ['.', 'x', 'o'][mark(stone)]).collect(),
            Style::Diagram => position.diagram(notation),
            Style::DataSet => {
                let cells = size.columns().flat_map(|column| (0..size.height()).map(move |row| position.stone(column, row)));
                cells.map(|stone| ["b", "x", "o"][mark(stone)]).collect::<Vec<_>>().join(",")
            }
            Style::Kaggle => json!({ "board": position.cells().map(mark).collect::<Vec<_>>(), "mark": mark(Some(position.mover())) }).to_string(),
            Style::Json => json!({ "position": game.write(notation), "fen": position.fen() }).to_string(),
            Style::Pgn => pgn(game, about.unwrap_or(&About::default()), "?", notation),
        })
    }
}

/// Returns `game` as a game from the empty board, by finding moves that lead to its starting position. Red begins it,
/// since a list of moves and an episode have no colours.
fn from_the_start(game: &Game) -> Option<Game> {
    let mut whole = Game::reaching(&game.start().with_first(Player::Red))?;
    game.moves().iter().try_for_each(|&column| whole.play(column)).ok().map(|()| whole)
}
