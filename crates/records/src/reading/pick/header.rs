//! Finds where a table has its positions: in one column, or in a column for each cell of the board.

use std::collections::BTreeMap;

use quatre_board::Size;
use quatre_platform::message;
use quatre_platform::text::{Message, quoted};

use super::facts::{Facts, NAMES, fact};
use super::object;
use crate::reading::cells::{are_labels, symbol};
use crate::reading::read::{Content, MAX_EXTRAS, Rectangle};
use crate::reading::settings::{Form, Notes, Reading};

/// The words that mark a spreadsheet's row of totals. Among blank cells, such a word would be taken for a stone.
const SUMS: [&str; 5] = ["total", "totals", "sum", "mean", "average"];

/// The names of a table's columns, and which of the columns hold the position.
pub struct Header {
    names: Vec<String>,
    /// Whether the table's first row holds the names of the columns, rather than data.
    pub is_named: bool,
    /// The indices of the columns that hold the position.
    own: Vec<usize>,
    /// Whether the position's columns are named after cells, such as `a1`. They are then listed row by row from the top.
    has_cell_names: bool,
}

impl Header {
    /// Interprets a table's first row. Returns `None` unless the row has the column that the user asked for, a column with a
    /// usual name such as `moves`, or a column for each cell.
    pub fn new(mut names: Vec<String>, reading: &Reading) -> Result<Option<Header>, Message> {
        let wanted = reading.column.as_ref().map(|wanted| wanted.trim().to_lowercase());
        let is_wanted = |name: String| {
            wanted.as_ref().map_or(NAMES.contains(&name.as_str()), |wanted| name == *wanted)
        };
        let mut own: Vec<usize> =
            (0..names.len()).filter(|&index| is_wanted(names[index].to_lowercase())).collect();
        let place = wanted.as_ref().and_then(|wanted| wanted.parse::<usize>().ok()?.checked_sub(1));
        let (mut is_named, mut has_cell_names) = (true, false);
        // pandas numbers the columns of a table that has no names.
        let is_numbered = are_labels(&names)
            || names.iter().zip(0..).all(|(name, index)| *name == index.to_string());
        if let Some(index) = place.filter(|&index| index < names.len() && !is_numbered) {
            let is_name = |text: &str| {
                text.len() > 1
                    && text != "startpos"
                    && text.chars().all(|c| c.is_alphabetic() || "_ ".contains(c))
                    && text.contains(|c| !"abcdefgxo_".contains(c))
            };
            (own, is_named) = (vec![index], is_name(&names[index].to_lowercase()));
            if !is_named {
                names = (1..=names.len()).map(|number| format!("field_{number}")).collect();
            }
        } else if let Some(cells) = cell_columns(&names, reading.size).filter(|_| wanted.is_none())
        {
            (own, has_cell_names) = cells;
        } else if let [a, b, ..] = own[..]
            && !is_with_fen(&names, &own)
        {
            let (a, b) = (quoted(&names[a]), quoted(&names[b]));
            return Err(message!(
                "the positions may be in column {a} or {b}: name one with --column",
                a,
                b
            ));
        }
        Ok((!own.is_empty()).then_some(Header { names, is_named, own, has_cell_names }))
    }

    pub fn columns(&self) -> usize {
        self.names.len()
    }

    /// Extracts the position from a row's `fields`, and adds the row's other fields to `facts` and `notes`.
    pub(super) fn content(
        &self,
        fields: &[String],
        reading: &Reading,
        facts: &mut Facts,
        notes: &mut Notes,
    ) -> Result<Content, Message> {
        let field = |index: usize| fields.get(index).map_or("", String::as_str);
        for (index, name) in
            self.names.iter().enumerate().filter(|(index, _)| !self.own.contains(index))
        {
            facts.extend(fact(name, field(index)));
            notes.fields.extend(reading.keep.then(|| (name.clone(), field(index).into())));
        }
        let used = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        let own = self.own.iter().filter(|_| self.own.len() > 1);
        let cells: Vec<String> =
            own.filter_map(|&index| Some(symbol(fields.get(index)?))).collect();
        match self.own[..] {
            _ if used > self.columns() => Err(message!(
                "the row has {used} fields, but the header {columns}",
                used,
                columns = self.columns()
            )),
            _ if reading.keep && fields.concat().contains(char::REPLACEMENT_CHARACTER) => {
                Err(message!("the row is not UTF-8 text"))
            }
            // A data set has the FEN beside the moves, since a spreadsheet may round the moves as a number.
            [a, b] if is_with_fen(&self.names, &self.own) => {
                let read = |index: usize| {
                    let text = Some(field(index)).filter(|text| !text.is_empty())?;
                    Some((self.names[index].clone(), object::of_text(text, reading, facts).ok()?))
                };
                Ok(Content::Either([a, b].into_iter().filter_map(read).collect()))
            }
            [index] if field(index).is_empty() => {
                Err(message!("the row's position is empty; the empty board is startpos"))
            }
            [index] => object::of_text(field(index), reading, facts),
            _ if cells.iter().all(|cell| cell.trim_matches('-').is_empty()) => {
                Err(message!("the row's cells are blank; the empty board is startpos"))
            }
            _ if cells.iter().any(|cell| SUMS.contains(&cell.as_str())) => {
                Err(message!("the row holds a spreadsheet's totals, and no board"))
            }
            _ if self.has_cell_names && cells.len() < self.own.len() => {
                Err(message!("the row has only {count} fields", count = fields.len()))
            }
            _ => Ok(Content::Board(Rectangle {
                layout: self.has_cell_names.then_some(Form::RowsDown),
                is_coded: self.has_cell_names
                    && cells.iter().all(|cell| ["0", "1", "2"].contains(&cell.as_str())),
                cells,
                run: None,
            })),
        }
    }
}

/// Finds a column for each cell of the board among `names`, and tells whether the names fix the board's orientation.
fn cell_columns(names: &[String], size: Size) -> Option<(Vec<usize>, bool)> {
    let names: Vec<String> = names.iter().map(|name| name.to_lowercase()).collect();
    let grid = |letters: usize, numbers: Vec<usize>| -> Option<Vec<usize>> {
        let cells = numbers.into_iter().flat_map(|number| {
            ('a'..).take(letters).map(move |letter| format!("{letter}{number}"))
        });
        cells.map(|cell| names.iter().position(|name| *name == cell)).collect()
    };
    let (width, height) = (size.width(), size.height());
    let named = grid(width, (1..=height).rev().collect());
    // Where the letters name the rows, or the numbers count from 0, gravity has to say which way is up.
    let lettered = [(width, 0..height), (height, 0..width), (height, 1..width + 1)]
        .into_iter()
        .find_map(|(letters, numbers)| grid(letters, numbers.collect()));

    // Group numbered columns, such as `pos_01`, by their name without its digits. A group with a repeated name is not used.
    let mut groups: BTreeMap<String, Vec<(Vec<u64>, usize)>> = BTreeMap::new();
    for (index, name) in names.iter().enumerate() {
        let is_digit = |c: char| c.is_ascii_digit();
        let numbers: Vec<u64> = name.split(|c| !is_digit(c)).flat_map(str::parse).collect();
        if !numbers.is_empty() {
            groups.entry(name.replace(is_digit, "")).or_default().push((numbers, index));
        }
    }
    let numbered = groups.into_values().find_map(|mut group| {
        group.sort_unstable();
        let fits = (size.cells()..=size.cells() + MAX_EXTRAS).contains(&group.len())
            && group.is_sorted_by(|a, b| a.0 < b.0);
        fits.then(|| (group.into_iter().map(|(_, index)| index).collect(), false))
    });
    named.map(|columns| (columns, true)).or(lettered.map(|columns| (columns, false))).or(numbered)
}

/// Tells whether the `own` columns are exactly `position` and `fen`, as in quatre's data sets.
fn is_with_fen(names: &[String], own: &[usize]) -> bool {
    let own: Vec<String> = own.iter().map(|&index| names[index].to_lowercase()).collect();
    own == ["position", "fen"] || own == ["fen", "position"]
}
