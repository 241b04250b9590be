//! One character for each cell: plain grids, and rows of the UCI Connect-4 data set.

use super::moves::is_separator;
use super::{Cause, ParseError, quoted};
use crate::board::{Player, Position, Setup, Size};

/// Which of the two forms a text has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Row by row from the top, with `.` for an empty cell.
    Rows,
    /// Column by column, each from the bottom, with `b` for an empty cell and a result at the end.
    DataSet,
}

/// The cells of `text` in lower case, and whether a result followed them.
fn cells(text: &str) -> (String, bool) {
    let mut cells = text.to_ascii_lowercase();
    cells.retain(|c| !is_separator(c) && c != '"' && c != '\'');
    let labelled = ["win", "loss", "draw"].iter().find_map(|result| cells.strip_suffix(result));
    labelled.map(|cells| (cells.to_owned(), true)).unwrap_or((cells, false))
}

/// The layout of a text that can only be meant as cells. A full board without a result fits both.
pub fn layouts(text: &str, size: Size) -> &'static [Layout] {
    if !text.contains(['x', 'o', 'X', 'O', '.', 'b', 'B', '_', '-']) {
        return &[];
    }
    let (cells, is_labelled) = cells(text);
    let only = |allowed: &str| cells.chars().all(|c| allowed.contains(c));
    match () {
        _ if cells.len() < size.cells() / 2 || cells.len() <= size.height() => &[],
        _ if only("xo") && !is_labelled => &[Layout::Rows, Layout::DataSet],
        _ if only("xob") => &[Layout::DataSet],
        _ if only("xory._-") => &[Layout::Rows],
        _ if is_cell_list(text, size) => &[Layout::DataSet],
        _ => &[],
    }
}

/// Whether most of a board's cells stand in `text` as the data set writes them, whatever else does.
pub fn is_cell_list(text: &str, size: Size) -> bool {
    let is_cell = |field: &&str| matches!(field.trim_matches('"'), "b" | "x" | "o");
    text.split(is_separator).filter(is_cell).count() > size.cells() / 2
}

/// Reads the cells of a board of `size`.
pub fn parse(text: &str, size: Size, layout: Layout) -> Result<Position, ParseError> {
    let empty = if layout == Layout::Rows { '.' } else { 'b' };
    let stone = |c: char| match c {
        'x' | 'r' => Ok(Some(Player::Red)),
        'o' | 'y' => Ok(Some(Player::Yellow)),
        _ if c == empty || (layout == Layout::Rows && matches!(c, '_' | '-')) => Ok(None),
        _ => Err(ParseError::text(format!(
            "a cell is x, o or {empty}, not {}",
            quoted(&c.to_string())
        ))),
    };
    let stones = cells(text).0.chars().map(stone).collect::<Result<Vec<_>, _>>()?;
    from_cells(&stones, size, layout, None)
}

/// The position with these cells, in the order of `layout`.
pub(super) fn from_cells(
    stones: &[Option<Player>],
    size: Size,
    layout: Layout,
    mover: Option<Player>,
) -> Result<Position, ParseError> {
    if stones.len() != size.cells() {
        let (found, cells) = (stones.len(), size.cells());
        return Err(ParseError::text(format!("{found} cells, but a {size} board has {cells}")));
    }
    let setup = Setup::new(size, |column, row| match layout {
        Layout::Rows => stones[(size.height() - 1 - row) * size.width() + column],
        Layout::DataSet => stones[column * size.height() + row],
    });
    setup.validate(mover).map_err(|error| ParseError(Cause::Setup(error)))
}
