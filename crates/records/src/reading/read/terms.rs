//! The settings and the clues by which a field is read.

use quatre_board::{Notation, Player, Position, Size};

use crate::reading::cells::symbol;
use crate::reading::settings::{Form, Reading};

/// The settings for reading one field: the user's settings, with the size and the first player that the record states.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub size: Size,
    pub start: Option<Position>,
    pub notation: Option<Notation>,
    pub form: Form,
    pub first: Option<&'a str>,
    pub mover: Option<&'a str>,
}

impl<'a> Terms<'a> {
    pub fn new(reading: &'a Reading) -> Terms<'a> {
        Terms {
            size: reading.size,
            start: reading.start,
            notation: reading.notation,
            form: reading.form,
            first: reading.first.as_deref(),
            mover: reading.mover.as_deref(),
        }
    }

    /// Returns the position from which a list of moves is played, with the colour that is said to have begun.
    pub fn start(self) -> Position {
        let start = self
            .start
            .filter(|start| start.size() == self.size)
            .unwrap_or(Position::new(self.size));
        self.first.and_then(colour).map_or(start, |first| start.with_first(first))
    }
}

/// Returns the colour that a player's symbol stands for, if it is one of the usual symbols of red or of yellow.
pub fn colour(said: &str) -> Option<Player> {
    match symbol(said).as_str() {
        "r" | "red" | "x" | "1" | "🔴" | "❌" => Some(Player::Red),
        "y" | "yellow" | "o" | "2" | "🟡" | "⭕" => Some(Player::Yellow),
        _ => None,
    }
}

/// What the records read so far have shown about a file's conventions, which settles records that are ambiguous alone.
#[derive(Default)]
pub struct Clues {
    /// Whether some record's moves must count from 0, and whether some must count from 1. `lists` is for moves in brackets.
    pub digits: [bool; 2],
    pub(super) lists: [bool; 2],
    /// Whether some line was certainly moves followed by a score.
    pub(super) has_scores: bool,
    pub(super) has_spaced_moves: bool,
    /// The orders of cells, such as rows from the top, that fit every board so far, each with the index of the first cell's
    /// field.
    pub(super) layouts: Option<Vec<(Form, usize)>>,
    /// The symbols that have had one stone more than the other on some board, and so moved first there.
    pub(super) beginners: Vec<String>,
    /// Whether a record gave its mover as 0 while 0 was the empty cell, which shows that the movers are numbered 0 and 1.
    pub(super) movers_count_from_zero: bool,
    /// The position of the last board that was read.
    pub last: Option<Position>,
}
