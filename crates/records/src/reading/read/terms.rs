//! The settings and the clues by which a field is read.

use quatre_board::{Notation, Position, Size};

use crate::reading::settings::{Form, Reading};

/// The settings for reading one field: the user's settings, with the size and the first player that the record states.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub size: Size,
    pub notation: Option<Notation>,
    pub form: Form,
    pub first: Option<&'a str>,
    pub mover: Option<&'a str>,
}

impl<'a> Terms<'a> {
    pub fn new(reading: &'a Reading) -> Terms<'a> {
        Terms {
            size: reading.size,
            notation: reading.notation,
            form: reading.form,
            first: reading.first.as_deref(),
            mover: reading.mover.as_deref(),
        }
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
    /// Whether yellow began on the board that has just been read.
    pub yellow_began: bool,
}
