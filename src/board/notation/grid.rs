//! One character for each cell: plain grids, and rows of the UCI Connect-4 data set.

use super::moves::{Notation, is_separator};
use super::{Cause, ParseError};
use crate::board::{Player, Position, Setup, Size};
use crate::text::quoted;

/// Which of the two forms a text has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Row by row from the top, with `.` for an empty cell.
    Rows,
    /// Column by column, each from the bottom, with `b` for an empty cell and a result at the end.
    #[cfg_attr(not(feature = "records"), expect(dead_code))]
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
#[cfg(feature = "records")]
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
#[cfg(feature = "records")]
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

/// Reads a text that has a line of cells for each row, as `Display` draws them.
pub fn parse_drawn(text: &str, connect: usize) -> Option<Result<Position, ParseError>> {
    let is_drawn =
        text.contains('\n') && text.chars().all(|c| c.is_whitespace() || ".xo".contains(c));
    let rows =
        is_drawn.then(|| text.lines().map(|row| cells(row).0.len()).filter(|&cells| cells > 0))?;
    let widths: Vec<usize> = rows.collect();
    if widths.iter().any(|&width| width != widths[0]) {
        return Some(Err(ParseError::text("the rows of the board differ in length")));
    }
    let size = Size::new(*widths.first()?, widths.len(), connect);
    Some(
        size.map_err(|e| ParseError(Cause::Size(e)))
            .and_then(|size| parse(text, size, Layout::Rows)),
    )
}

/// The board over its column labels.
pub fn draw_labelled(position: &Position, notation: Notation) -> String {
    let size = position.size();
    let labels: Vec<String> = size.columns().map(|column| notation.label(column)).collect();
    let width = labels.iter().map(String::len).max().unwrap_or(1);
    let row = |cells: &str| {
        cells.split(' ').map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>().join(" ") + "\n"
    };
    position.to_string().lines().chain([labels.join(" ").as_str()]).map(row).collect()
}

/// The position with these cells, in the order of `layout`.
pub fn from_cells(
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
