//! A game or its position in each form that quatre writes.

use quatre_board::{Game, Notation, Player};
use quatre_referee::records::{About, episode, pgn};
use serde_json::json;

/// A form to write a game in. The reader takes each of them back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Moves from the empty board. For a board, an order is found.
    Moves,
    /// A FEN with r and y.
    Fen,
    /// A FEN as Fairy-Stockfish writes it.
    Fairy,
    /// A character for each cell, row by row from the top.
    Grid,
    /// A line for each row, over the labels of the columns.
    Diagram,
    /// A row of the UCI data set.
    DataSet,
    /// An observation of Kaggle's ConnectX.
    Kaggle,
    /// A whole episode of Kaggle's ConnectX, for its renderer.
    Episode,
    /// PGN, as cutegames writes it.
    Pgn,
    /// An object with the game as `position`, and its `fen`.
    Json,
}

impl Style {
    /// The text of `game`, without a last line break. There is none if no order of moves is found.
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

/// `game`, after some moves that lead to its start.
fn from_the_start(game: &Game) -> Option<Game> {
    let mut whole = Game::reaching(&game.start())?;
    game.moves().iter().try_for_each(|&column| whole.play(column)).ok().map(|()| whole)
}
