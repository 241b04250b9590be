//! A game or its position in each form that quatre writes.

use quatre_board::{Game, Notation, Player, Position};
use quatre_platform::text::printable;
use serde_json::json;

use super::about::{About, spelling};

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
    /// PGN, as cutegames writes it.
    Pgn,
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
            Style::Moves if game.start().plies() == 0 => game.write(notation),
            Style::Moves => {
                let mut whole = Game::reaching(&game.start())?;
                game.moves().iter().try_for_each(|&column| whole.play(column)).ok()?;
                whole.write(notation)
            }
            Style::Fen => position.fen(),
            Style::Fairy => position.fairy_fen(),
            Style::Grid => position.cells().map(|stone| ['.', 'x', 'o'][mark(stone)]).collect(),
            Style::Diagram => position.diagram(notation),
            Style::DataSet => {
                let cells = size.columns().flat_map(|column| (0..size.height()).map(move |row| position.stone(column, row)));
                cells.map(|stone| ["b", "x", "o"][mark(stone)]).collect::<Vec<_>>().join(",")
            }
            Style::Kaggle => json!({ "board": position.cells().map(mark).collect::<Vec<_>>(), "mark": mark(Some(position.mover())) }).to_string(),
            Style::Pgn => pgn(game, about.unwrap_or(&About::default()), "?", notation),
        })
    }
}

/// The game in PGN. Its opening is the `FEN` tag, and its moves are numbered from 1 after that.
pub(super) fn pgn(game: &Game, about: &About, event: &str, notation: Notation) -> String {
    let opening = about.opening.min(game.moves().len());
    let start: Position = game.positions().nth(opening).unwrap_or(game.start());
    let by_rules = game.position().outcome().map_or("*", spelling);
    let (result, moves) = (
        about.result.as_deref().unwrap_or(by_rules),
        notation.spell_line(&start, &game.moves()[opening..]),
    );
    let [red, yellow] = about.names.clone().unwrap_or(["?", "?"].map(str::to_owned));
    let ranked = match result {
        "1-0" => Some((red.clone(), yellow.clone())),
        "0-1" => Some((yellow.clone(), red.clone())),
        _ => None,
    };
    let (winner, loser) = ranked.unzip();
    let tags = [
        ("Event", Some(event.to_owned())),
        ("Site", Some("quatre".to_owned())),
        ("Date", Some("??".to_owned())),
        ("Round", Some(about.number.unwrap_or(1).to_string())),
        ("White", Some(red)),
        ("Black", Some(yellow)),
        ("Result", Some(result.to_owned())),
        ("FEN", Some(Game::new(start).to_string())),
        ("Adjudicated", about.forfeit.clone()),
        ("Winner", winner),
        ("Loser", loser),
        ("PlyCount", Some(moves.len().to_string())),
    ];
    let tag = |(name, value): (&str, Option<String>)| {
        Some(format!(
            "[{name} \"{}\"]\n",
            printable(value?).replace('\\', "\\\\").replace('"', "\\\"")
        ))
    };
    let late = usize::from(start.mover() == Player::Yellow);
    let turns = (late..).zip(&moves).map(|(ply, word)| match ply {
        1 if late == 1 => format!("1... {word} "),
        _ if ply % 2 == 0 => format!("{}. {word} ", ply / 2 + 1),
        _ => format!("{word} "),
    });
    format!(
        "{}\n{}{}\n",
        tags.into_iter().filter_map(tag).collect::<String>(),
        turns.collect::<String>(),
        printable(result)
    )
}
