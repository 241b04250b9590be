use std::fmt;

use super::bitboard::Board;
use super::bits::Word;
use super::cell::Cell;
use super::geometry::{Geometry, Runtime};
use super::lines;
use super::size::{Column, Player, Size};

/// A position of a legal game, finished or not. An illegal one cannot be built.
///
/// It parses from moves (`"4453".parse()`) and displays as a board. Red moves first, unless the position
/// [says otherwise](Self::with_first).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    size: Size,
    first: Player,
    mover: u128,
    follower: u128,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Outcome {
    /// The given player completed a line.
    Win(Player),
    /// The board filled up without a line.
    Draw,
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The column is off the board, which has the given number of columns.
    NoSuchColumn(usize),
    /// The column has no room.
    ColumnFull(Column),
    /// The game has ended.
    GameOver(Outcome),
}

/// Evaluates `$body` with the bitboards of `$position`, which have 64 bits and a constant size if the board is 7x6.
macro_rules! on_fastest {
    ($position:expr, $board:ident => $body:expr) => {
        if $position.size == Size::STANDARD {
            let (mover, follower) = ($position.mover as u64, $position.follower as u64);
            let $board =
                Board { geometry: Runtime::<u64, 4>::new(Size::STANDARD), mover, follower };
            $body
        } else {
            let $board = $position.board();
            $body
        }
    };
}

impl Outcome {
    /// Returns the outcome as one word: `red`, `yellow` or `draw`.
    #[doc(hidden)]
    pub fn word(self) -> String {
        match self {
            Outcome::Win(player) => player.to_string(),
            Outcome::Draw => "draw".to_owned(),
        }
    }
}

impl Position {
    /// Makes the empty board of this `size`.
    pub fn new(size: Size) -> Position {
        Position { size, first: Player::Red, mover: 0, follower: 0 }
    }

    /// Returns the colour of the player who began the game.
    pub fn first(&self) -> Player {
        self.first
    }

    /// Returns both players, with the one who began first.
    pub fn players(&self) -> [Player; 2] {
        [self.first, self.first.opponent()]
    }

    /// Returns the position that the same moves reach if `first` begins. Scores and keys do not depend on that.
    ///
    /// ```
    /// use quatre_board::{Player, Position};
    ///
    /// let position = "4".parse::<Position>()?.with_first(Player::Yellow);
    /// assert_eq!((position.fen().as_str(), position.mover()), ("7/7/7/7/7/3y3 r", Player::Red));
    /// # Ok::<(), quatre_board::ParseError>(())
    /// ```
    #[must_use]
    pub fn with_first(self, first: Player) -> Position {
        Position { first, ..self }
    }

    /// Returns the size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the number of stones on the board, which is the number of moves played by both players together.
    pub fn plies(&self) -> usize {
        (self.mover | self.follower).count_ones() as usize
    }

    /// Returns the player whose turn it is.
    pub fn mover(&self) -> Player {
        self.first.after(self.plies())
    }

    /// Returns the number of stones in `column`.
    pub fn height(&self, column: Column) -> usize {
        let stones = (self.mover | self.follower) >> self.cell(column, 0).trailing_zeros().min(127);
        stones.trailing_ones() as usize
    }

    /// Returns the owner of the stone in `column` at `row`, counted from 0 at the bottom, or `None` if there is no stone.
    pub fn stone(&self, column: Column, row: usize) -> Option<Player> {
        let cell = self.cell(column, row);
        if self.mover & cell != 0 {
            Some(self.mover())
        } else {
            (self.follower & cell != 0).then(|| self.mover().opponent())
        }
    }

    /// Returns how the game ended, or `None` if it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        if on_fastest!(self, board => board.is_won()) {
            Some(Outcome::Win(self.mover().opponent()))
        } else {
            (self.plies() == self.size.cells()).then_some(Outcome::Draw)
        }
    }

    /// Tells whether the player to move can complete a line at once. The game must not be over.
    #[doc(hidden)]
    pub fn has_win_in_one(&self) -> bool {
        on_fastest!(self, board => board.winning_cells() != 0)
    }

    /// Returns the position after the player to move drops a stone in `column`.
    pub fn play(&self, column: Column) -> Result<Position, IllegalMove> {
        if let Some(outcome) = self.outcome() {
            return Err(IllegalMove::GameOver(outcome));
        }
        if column.index() >= self.size.width() {
            return Err(IllegalMove::NoSuchColumn(self.size.width()));
        }
        let board = self.board();
        let cell = board.landing(column).ok_or(IllegalMove::ColumnFull(column))?;
        Ok(self.with_board(board.with(cell)))
    }

    /// Returns the position after `moves`, or `None` if one is illegal. A completed line stays on the board, so it is enough to
    /// look for one just before the last move.
    #[doc(hidden)]
    pub fn after(&self, moves: &[Column]) -> Option<Position> {
        let (mut before, mut board) = (self.board(), self.board());
        for &column in moves {
            (column.index() < self.size.width()).then_some(())?;
            (before, board) = (board, board.with(board.landing(column)?));
        }
        let has_line = before.is_won() || lines::any_within(before.geometry, before.mover) != 0;
        (moves.is_empty() || !has_line).then(|| self.with_board(board))
    }

    /// Lists each legal move with the position that it leads to, from the centre outwards and left before right.
    pub fn children(&self) -> impl Iterator<Item = (Column, Position)> + use<> {
        let (position, board, open) = (*self, self.board(), self.outcome().is_none());
        self.size.columns_from_centre().filter(move |_| open).filter_map(move |column| {
            Some((column, position.with_board(board.with(board.landing(column)?))))
        })
    }

    /// Tells whether the stone at `column` and `row` is part of a completed line.
    pub fn is_winning_stone(&self, column: Column, row: usize) -> bool {
        let g = self.board().geometry;
        lines::directions(g).into_iter().any(|step| {
            let won = lines::cells_of(g, lines::within(g, self.follower, step), step);
            won & self.cell(column, row) != 0
        })
    }

    /// Lists the cells of all completed lines, column by column from the left.
    pub fn winning_stones(&self) -> impl Iterator<Item = Cell> {
        Cell::all(self.board().geometry, self.follower)
            .filter(|cell| self.is_winning_stone(cell.column, cell.row))
    }

    /// Returns the mirror image of the position, with left and right exchanged.
    ///
    /// ```
    /// let position: quatre_board::Position = "12".parse()?;
    /// assert_eq!(position.mirror(), "76".parse()?);
    /// assert_eq!(position.mirror().key(), position.key());
    /// # Ok::<(), quatre_board::ParseError>(())
    /// ```
    #[must_use]
    pub fn mirror(&self) -> Position {
        let g = self.board().geometry;
        Position { mover: g.mirror(self.mover), follower: g.mirror(self.follower), ..*self }
    }

    /// Returns a number that only this position and its mirror image have, among all positions of this board size. Opening books
    /// store the number, so it is the same in every release.
    pub fn key(&self) -> u128 {
        on_fastest!(self, board => board.key().min(board.geometry.mirror(board.key())).widen())
    }

    /// Rebuilds a position from its [`key`](Self::key), which the caller must know to come from a legal game.
    #[doc(hidden)]
    pub fn from_key(size: Size, key: u128) -> Position {
        let stride = size.height() + 1;
        let stones = (0..size.width()).fold(0, |stones, column| {
            let bits = (key >> (column * stride)) as u32 & ((1 << stride) - 1);
            stones | (((1 << (bits | 1).ilog2()) - 1) << (column * stride))
        });
        Position { mover: key & stones, follower: !key & stones, ..Position::new(size) }
    }

    #[doc(hidden)]
    pub fn stones(&self, player: Player) -> u128 {
        if player == self.mover() { self.mover } else { self.follower }
    }

    /// Lists the positions one move before this one, including any that no legal game can reach.
    #[doc(hidden)]
    pub fn parents(&self) -> impl Iterator<Item = Position> {
        self.size.columns().filter_map(|column| {
            let top = self.cell(column, self.height(column).checked_sub(1)?) & self.follower;
            (top != 0).then_some(Position {
                mover: self.follower ^ top,
                follower: self.mover,
                ..*self
            })
        })
    }

    #[doc(hidden)]
    #[inline]
    pub fn board(&self) -> Board<Runtime<u128>> {
        Board { geometry: Runtime::new(self.size), mover: self.mover, follower: self.follower }
    }

    /// Converts bitboards to a position in which red began, without a check. The caller must know that a legal game reaches them.
    #[doc(hidden)]
    #[inline]
    pub fn from_board(board: Board<Runtime<u128>>) -> Position {
        Position::new(board.geometry.size()).with_board(board)
    }

    #[inline]
    fn with_board(self, board: Board<Runtime<u128>>) -> Position {
        Position { mover: board.mover, follower: board.follower, ..self }
    }

    /// Returns the bitboard of one cell, which is empty if the cell is off the board.
    #[doc(hidden)]
    pub fn cell(&self, column: Column, row: usize) -> u128 {
        let inside = column.index() < self.size.width() && row < self.size.height();
        if inside { 1 << (column.index() * (self.size.height() + 1) + row) } else { 0 }
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::new(Size::STANDARD)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in (0..self.size.height()).rev() {
            let cells = self.size.columns().map(|column| match self.stone(column, row) {
                Some(Player::Red) => "x",
                Some(Player::Yellow) => "o",
                None => ".",
            });
            writeln!(f, "{}", cells.collect::<Vec<_>>().join(" "))?;
        }
        Ok(())
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        quatre_platform::text::Message::from(*self).fmt(f)
    }
}
