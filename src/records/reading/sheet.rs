//! CSV and TSV: a header, and the positions in one column or a cell to each.

use std::collections::BTreeMap;

use quatre_board::Size;
use quatre_platform::text::quoted;

use super::board::{Habit, MAX_EXTRAS, Rectangle};
use super::cells::symbol;
use super::settings::{Form, Found, Notes, Reading};

const DELIMITERS: [u8; 4] = *b"\t;,|";
/// The names by which a column or a key of positions is known without being told.
pub const NAMES: [&str; 9] =
    ["moves", "position", "pos", "fen", "grid", "board", "opening", "sequence", "observation"];

/// A table's header, and where its positions are.
#[derive(Clone, Debug)]
pub struct Sheet {
    delimiter: u8,
    names: Vec<String>,
    place: Place,
}

#[derive(Clone, Debug)]
enum Place {
    Column(usize),
    /// The columns that are named after cells, row by row from the top.
    Named(Vec<usize>),
    /// The columns with numbered names, in the order of their numbers.
    Numbered(Vec<usize>),
}

/// The fields of a row, or none if it ends inside quotes.
fn split(text: &str, delimiter: u8) -> Option<Vec<String>> {
    // Outside quotes, the added line is a record of its own.
    let text = format!("{text}\n.");
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).buffer_capacity(text.len());
    let mut records = builder.from_reader(text.as_bytes()).into_records();
    let (row, _) = records.next()?.ok().zip(records.next())?;
    Some(row.iter().map(|field| field.trim().to_owned()).collect())
}

/// The delimiter that cuts `text` into the most fields, and their number.
pub fn shape(text: &str) -> (u8, usize) {
    let shapes =
        DELIMITERS.map(|delimiter| (delimiter, split(text, delimiter).map_or(0, |f| f.len())));
    shapes.into_iter().rev().max_by_key(|&(_, columns)| columns).unwrap_or_default()
}

impl Sheet {
    /// The table that `header` begins, if it has the wanted column, one of a usual name, or cells.
    pub fn new(header: &str, reading: &Reading) -> Result<Option<Sheet>, String> {
        let (delimiter, _) = shape(header);
        let names = split(header, delimiter).unwrap_or_default();
        let is_wanted = |name: &str| match &reading.column {
            Some(wanted) => name.to_lowercase() == wanted.trim().to_lowercase(),
            None => NAMES.contains(&name.to_lowercase().as_str()),
        };
        let found: Vec<usize> =
            (0..names.len()).filter(|&index| is_wanted(&names[index])).collect();
        let place = match (
            &found[..],
            cell_columns(&names, reading.size).filter(|_| reading.column.is_none()),
        ) {
            (_, Some(cells)) => cells,
            ([], None) => return Ok(None),
            (&[index], None) => Place::Column(index),
            (&[a, b, ..], None) => {
                let (a, b) = (quoted(&names[a]), quoted(&names[b]));
                return Err(format!(
                    "the positions may be in column {a} or {b}: name one with --column"
                ));
            }
        };
        Ok(Some(Sheet { delimiter, names, place }))
    }

    /// How many columns it has.
    pub fn columns(&self) -> usize {
        self.names.len()
    }

    /// The record of a row, or none if the row ends inside quotes.
    pub fn record(&self, row: &str, reading: &Reading, habit: &mut Habit) -> Option<Found> {
        let fields = match self.columns() {
            1 => vec![row.trim().trim_matches('"').replace("\"\"", "\"")],
            _ => split(row, self.delimiter)?,
        };
        let failed = |cause: String| (Err(cause), Notes::default());
        let used = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        let cell = |index: usize| fields.get(index).map_or(String::new(), |field| symbol(field));
        let (game, mut notes) = match &self.place {
            _ if used > self.columns() => {
                failed(format!("the row has {used} fields, but the header {}", self.columns()))
            }
            &Place::Column(index) => match fields.get(index).filter(|field| !field.is_empty()) {
                Some(field) => reading.field(field, true, habit),
                None => {
                    failed("the row's position is empty; the empty board is startpos".to_owned())
                }
            },
            Place::Named(columns) | Place::Numbered(columns)
                if columns.iter().all(|&index| cell(index).trim_matches('-').is_empty()) =>
            {
                failed("the row's cells are blank; the empty board is startpos".to_owned())
            }
            Place::Named(columns) if columns.iter().any(|&index| index >= fields.len()) => {
                failed(format!("the row has only {} fields", fields.len()))
            }
            Place::Named(columns) => {
                let cells: Vec<String> = columns.iter().copied().map(cell).collect();
                let is_coded = cells.iter().all(|cell| ["0", "1", "2"].contains(&cell.as_str()));
                let reading = Reading { form: Form::Auto, ..reading.clone() };
                reading.board(
                    &Rectangle {
                        cells,
                        layout: Some(Form::RowsDown),
                        is_coded,
                        ..Rectangle::default()
                    },
                    habit,
                )
            }
            Place::Numbered(columns) => {
                let cells = columns
                    .iter()
                    .copied()
                    .filter(|&index| index < fields.len())
                    .map(cell)
                    .collect();
                reading.board(&Rectangle { cells, ..Rectangle::default() }, habit)
            }
        };
        let is_other = |index: &usize| match &self.place {
            Place::Column(own) => index != own,
            Place::Named(own) | Place::Numbered(own) => !own.contains(index),
        };
        let others = (0..self.columns()).filter(|_| reading.keep).filter(is_other);
        notes.fields = others
            .map(|index| {
                (self.names[index].clone(), fields.get(index).map_or("", String::as_str).into())
            })
            .collect();
        Some((game, notes))
    }
}

/// The columns of a header that has one for each cell.
fn cell_columns(names: &[String], size: Size) -> Option<Place> {
    let names: Vec<String> = names
        .iter()
        .filter(|_| names.len() >= size.cells())
        .map(|name| name.to_lowercase())
        .collect();
    let cells = (1..=size.height())
        .rev()
        .flat_map(|row| ('a'..).take(size.width()).map(move |letter| format!("{letter}{row}")));
    let named: Option<Vec<usize>> =
        cells.map(|cell| names.iter().position(|name| *name == cell)).collect();
    // For each name without its digits, its columns by their numbers. A repeated name spoils them.
    let mut families: BTreeMap<String, Vec<(Vec<u64>, usize)>> = BTreeMap::new();
    for (index, name) in names.iter().enumerate() {
        let numbers: Vec<u64> = name
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse().ok())
            .collect();
        if !numbers.is_empty() {
            families
                .entry(name.replace(|c: char| c.is_ascii_digit(), ""))
                .or_default()
                .push((numbers, index));
        }
    }
    let numbered = families.into_values().find_map(|mut family| {
        family.sort_unstable();
        let fits = (size.cells()..=size.cells() + MAX_EXTRAS).contains(&family.len())
            && family.is_sorted_by(|a, b| a.0 < b.0);
        fits.then(|| family.into_iter().map(|(_, index)| index).collect())
    });
    named.map(Place::Named).or(numbered.map(Place::Numbered))
}
