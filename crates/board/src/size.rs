use std::fmt;

/// A board's width and height, and the length of a winning line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Size {
    width: u8,
    height: u8,
    connect: u8,
}

/// Why a board size is not supported.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SizeError {
    /// The width or the height is out of range.
    Side(usize, usize),
    /// The board does not fit a 128-bit bitboard.
    Area(usize, usize),
    /// The length of a winning line is out of range.
    Connect(usize),
    /// The text is not a width and a height, such as `8x7`.
    Spelling,
    /// Five-in-a-Row was chosen together with lines of another length.
    NotFive,
    /// The board is not the standard one, which is all that the small build of the C library has.
    NotBuilt,
}

impl Size {
    /// The standard board: seven columns, six rows, and four in a row to win.
    pub const STANDARD: Size = Size { width: 7, height: 6, connect: 4 };
    /// The name by which users choose the boxed game Five-in-a-Row, which [`Position::start`](crate::Position::start) reads.
    pub const FIVE_IN_A_ROW: &str = "five-in-a-row";
    #[doc(hidden)]
    pub const MIN_SIDE: usize = 4;
    #[doc(hidden)]
    pub const MAX_SIDE: usize = 16;

    /// Makes a size. Each side goes from 4 to 16, `width * (height + 1)` is at most 128, and `connect` is 4 or 5.
    pub fn new(width: usize, height: usize, connect: usize) -> Result<Size, SizeError> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(SizeError::Side(width, height));
        }
        if width * (height + 1) > 128 {
            return Err(SizeError::Area(width, height));
        }
        if !(4..=5).contains(&connect) {
            return Err(SizeError::Connect(connect));
        }
        if crate::IS_STANDARD_ONLY && (width, height, connect) != (7, 6, 4) {
            return Err(SizeError::NotBuilt);
        }
        Ok(Size { width: width as u8, height: height as u8, connect: connect as u8 })
    }

    /// Makes a size with lines of four, without checking that the sides are valid.
    pub(super) const fn with_sides(width: u8, height: u8) -> Size {
        Size { width, height, ..Size::STANDARD }
    }

    /// Returns the size with `connect` as its line length. Passing a constant lets the compiler specialise for that length.
    #[inline(always)]
    pub(super) const fn with_connect(self, connect: u8) -> Size {
        Size { connect, ..self }
    }

    /// Returns the number of columns.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// Returns the number of rows.
    #[inline]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// Returns the number of stones in a winning line.
    #[inline]
    pub const fn connect(self) -> usize {
        self.connect as usize
    }

    /// Returns the number of cells on the board.
    #[inline]
    pub const fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// Lists the columns from left to right.
    pub fn columns(self) -> impl DoubleEndedIterator<Item = Column> {
        (0..self.width).map(Column)
    }

    /// Returns the column that is as far from the right edge as `column` is from the left.
    #[doc(hidden)]
    pub fn mirror(self, column: Column) -> Column {
        Column(self.width - 1 - column.0)
    }

    /// Lists the columns in the order that breaks ties between moves: from the centre outwards, and left before right.
    #[doc(hidden)]
    pub fn columns_from_centre(self) -> impl Iterator<Item = Column> {
        let width = self.width;
        (0..width).map(move |rank| {
            let from_edge = (width - 1 - rank) / 2;
            let is_right = (width - rank) % 2 == 1;
            Column(if is_right { width - 1 - from_edge } else { from_edge })
        })
    }
}

impl Default for Size {
    fn default() -> Size {
        Size::STANDARD
    }
}

/// Reads a width and a height, such as `8x7`, for lines of four.
impl std::str::FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        let numbers = |(width, height): (&str, &str)| {
            width.trim().parse().ok().zip(height.trim().parse().ok())
        };
        let (width, height) =
            text.split_once(['x', 'X', '×']).and_then(numbers).ok_or(SizeError::Spelling)?;
        Size::new(width, height, 4)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        quatre_platform::text::Message::from(*self).fmt(f)
    }
}

/// A column of the board, which is also a move. It is displayed counting from 1 at the left, but serialised counting from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Column(u8);

impl Column {
    /// Makes a column from its `index`, where 0 is the leftmost.
    #[inline]
    pub const fn from_index(index: u8) -> Column {
        Column(index)
    }

    /// Returns the index of the column, where 0 is the leftmost.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.index() + 1).fmt(f)
    }
}

/// A player, by the colour of their stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Player {
    /// The player who usually moves first.
    Red,
    /// The player who usually moves second.
    Yellow,
}

impl Player {
    /// Returns the other player.
    pub fn opponent(self) -> Player {
        match self {
            Player::Red => Player::Yellow,
            Player::Yellow => Player::Red,
        }
    }

    /// Returns the player whose turn it is `plies` moves after this player's turn.
    #[doc(hidden)]
    pub fn after(self, plies: usize) -> Player {
        if plies.is_multiple_of(2) { self } else { self.opponent() }
    }

    /// Returns the letter of this player's stones in a drawn board.
    pub fn symbol(self) -> char {
        if self == Player::Red { 'x' } else { 'o' }
    }
}

/// Reads `red` or `yellow`, in any letter case.
impl std::str::FromStr for Player {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Player, &'static str> {
        let is_named = |player: &Player| player.to_string().eq_ignore_ascii_case(name);
        [Player::Red, Player::Yellow].into_iter().find(is_named).ok_or("a colour is red or yellow")
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Player::Red => "red",
            Player::Yellow => "yellow",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_go_to_the_centre_then_the_left() {
        let order = |width| {
            let columns = Size::new(width, 6, 4).unwrap().columns_from_centre();
            columns.map(|column| column.to_string()).collect::<String>()
        };
        assert_eq!(order(7), "4352617");
        assert_eq!(order(8), "45362718");
    }

    #[test]
    fn sizes_past_the_limits_are_refused() {
        assert_eq!(Size::new(3, 6, 4), Err(SizeError::Side(3, 6)));
        assert_eq!(Size::new(7, 17, 4), Err(SizeError::Side(7, 17)));
        assert_eq!(Size::new(12, 10, 4), Err(SizeError::Area(12, 10)));
        assert_eq!(Size::new(7, 6, 3), Err(SizeError::Connect(3)));
        assert_eq!(Size::new(11, 10, 5).unwrap().cells(), 110);
    }
}
