//! A board cell by cell, row by row from the top.

use super::error::ParseError;
use super::moves::Notation;
use crate::{Player, Position, Setup, Size};
use quatre_platform::message;

/// Reads a board drawn with `.`, `x` and `o`, one row on each line. Returns `None` if the text is not such a drawing.
pub fn parse_drawn(
    text: &str,
    connect: usize,
    first: Player,
) -> Option<Result<Position, ParseError>> {
    let is_drawn =
        text.contains('\n') && text.chars().all(|c| c.is_whitespace() || ".xo".contains(c));
    let stone = |c: char| {
        [('x', Player::Red), ('o', Player::Yellow)].into_iter().find(|s| s.0 == c).map(|s| s.1)
    };
    let row =
        |line: &str| line.chars().filter(|c| !c.is_whitespace()).map(stone).collect::<Vec<_>>();
    let rows: Vec<_> =
        is_drawn.then(|| text.lines().map(row).filter(|row| !row.is_empty()))?.collect();
    if rows.iter().any(|row| row.len() != rows[0].len()) {
        return Some(Err(ParseError::new(message!("the rows of the board differ in length"))));
    }
    let size = Size::new(rows.first()?.len(), rows.len(), connect);
    Some(size.map_err(ParseError::new).and_then(|size| from_cells(&rows.concat(), size, first)))
}

/// Draws the board as text, with the column labels under it.
pub fn draw_labelled(position: &Position, notation: Notation) -> String {
    let size = position.size();
    let labels: Vec<String> = size.columns().map(|column| notation.label(column)).collect();
    let width = labels.iter().map(String::len).max().unwrap_or(1);
    let row = |cells: &str| {
        cells.split(' ').map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>().join(" ") + "\n"
    };
    position.to_string().lines().chain([labels.join(" ").as_str()]).map(row).collect()
}

/// Makes the position with these `stones`. `first` is taken to have begun if both players have as many.
pub fn from_cells(
    stones: &[Option<Player>],
    size: Size,
    first: Player,
) -> Result<Position, ParseError> {
    if stones.len() != size.cells() {
        let (found, cells) = (stones.len(), size.cells());
        return Err(ParseError::new(message!(
            "{count} cells, but a {size} board has {cells}",
            count = found,
            size,
            cells
        )));
    }
    let setup =
        Setup::new(size, |column, row| stones[(size.height() - 1 - row) * size.width() + column]);
    setup.validate(setup.is_even().then_some(first)).map_err(ParseError::new)
}
