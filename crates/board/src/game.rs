use super::position::{IllegalMove, Position};
use super::setup::Setup;
use super::size::{Column, Player, Size};

/// A game: a start position and the legal moves made from it. It displays as text that parses back to the same game.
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
    /// Makes a game that begins at `start` and has no moves yet.
    pub fn new(start: Position) -> Game {
        Game { start, moves: Vec::new(), position: start }
    }

    /// Finds a game from the empty board that reaches `position`. Returns `None` if the search for one gives up, which can happen
    /// on a large board that is nearly full.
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
        let mut game = Game::new(Position::new(position.size()).with_first(position.first()));
        setup
            .solve(Some(position.mover()))
            .ok()?
            .1
            .into_iter()
            .try_for_each(|column| game.play(column))
            .ok()
            .map(|()| game)
    }

    /// Returns the game of the same moves in which the player who began has the colour `first`.
    #[must_use]
    pub fn with_first(self, first: Player) -> Game {
        Game {
            start: self.start.with_first(first),
            position: self.position.with_first(first),
            ..self
        }
    }

    /// Returns the position at which the game began.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Returns the moves that were made from the start position, in order.
    pub fn moves(&self) -> &[Column] {
        &self.moves
    }

    /// Returns the current position, after all moves.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Returns the size of the board.
    pub fn size(&self) -> Size {
        self.start.size()
    }

    /// Drops a stone in `column` for the player to move. An illegal move leaves the game as it was.
    pub fn play(&mut self, column: Column) -> Result<(), IllegalMove> {
        self.position = self.position.play(column)?;
        self.moves.push(column);
        Ok(())
    }

    /// Plays all of `moves` and returns true if they are all legal. Otherwise it plays none of them and returns false.
    pub(super) fn play_all(&mut self, moves: &[Column]) -> bool {
        let Some(position) = self.position.after(moves) else { return false };
        self.position = position;
        self.moves.extend(moves);
        true
    }

    /// Takes back the last move and returns its column, or `None` if there is no move.
    pub fn undo(&mut self) -> Option<Column> {
        let column = self.moves.pop()?;
        self.position = self.positions().last().unwrap_or(self.start);
        Some(column)
    }

    /// Lists the start position, and then the position after each move.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start), move |position| position.play(*moves.next()?).ok())
    }
}
