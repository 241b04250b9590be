//! A position together with the moves that led to it.

use super::position::{IllegalMove, Position};
use super::setup::Setup;
use super::size::{Column, Size};

/// A start position, and legal moves from it. It displays as text that parses back.
///
/// ```
/// use quatre_board::{Column, Game};
///
/// let mut game: Game = "445".parse()?;
/// game.play(Column::from_index(2))?;
/// assert_eq!(game.to_string(), "4453");
/// assert_eq!(game.undo(), Some(Column::from_index(2)));
/// assert_eq!(game.position(), "445".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Game {
    start: Position,
    moves: Vec<Column>,
    position: Position,
}

impl Game {
    /// A game in which no move has been made from `start`.
    pub fn new(start: Position) -> Game {
        Game { start, moves: Vec::new(), position: start }
    }

    /// Some game from the empty board that reaches `position`. On a nearly full large board, the
    /// search for one may give up.
    ///
    /// ```
    /// let position = "7/7/7/7/3y3/2yrr2 r".parse()?;
    /// let game = quatre_board::Game::reaching(&position).unwrap();
    /// assert_eq!((game.position(), game.moves().len()), (position, 4));
    /// # Ok::<(), quatre_board::ParseError>(())
    /// ```
    pub fn reaching(position: &Position) -> Option<Game> {
        let setup =
            Setup::new(position.size(), |x, y| position.stone(Column::from_index(x as u8), y));
        let mut game = Game::new(Position::new(position.size()));
        setup
            .solve(None)
            .ok()?
            .1
            .into_iter()
            .try_for_each(|column| game.play(column))
            .ok()
            .map(|()| game)
    }

    /// Where it began.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The moves from the start.
    pub fn moves(&self) -> &[Column] {
        &self.moves
    }

    /// Where it stands.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Its board.
    pub fn size(&self) -> Size {
        self.start.size()
    }

    /// Makes a move.
    pub fn play(&mut self, column: Column) -> Result<(), IllegalMove> {
        self.position = self.position.play(column)?;
        self.moves.push(column);
        Ok(())
    }

    /// Makes all of `moves` if they are legal, and else none. Returns whether it did.
    pub(super) fn play_all(&mut self, moves: &[Column]) -> bool {
        let Some(position) = self.position.after(moves) else { return false };
        self.position = position;
        self.moves.extend(moves);
        true
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Column> {
        let column = self.moves.pop()?;
        self.position = self.positions().last().unwrap_or(self.start);
        Some(column)
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start), move |position| position.play(*moves.next()?).ok())
    }
}
