//! CSV and TSV: a header, and one column of positions.

use crate::text::quoted;

const DELIMITERS: [u8; 4] = *b"\t;,|";
/// The names by which the column of positions is known without being told.
const NAMES: [&str; 9] =
    ["moves", "position", "pos", "fen", "grid", "board", "opening", "sequence", "observation"];

/// Where the positions of a table are.
#[derive(Clone, Copy, Debug)]
pub struct Sheet {
    delimiter: u8,
    columns: usize,
    index: usize,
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
    /// The table that `header` begins, if it has the `wanted` column or else one of a usual name.
    pub fn new(header: &str, wanted: Option<&str>) -> Result<Option<Sheet>, String> {
        let (delimiter, columns) = shape(header);
        let names = split(header, delimiter).unwrap_or_default();
        let is_wanted = |name: &str| match wanted {
            Some(wanted) => name.to_lowercase() == wanted.trim().to_lowercase(),
            None => NAMES.contains(&name.to_lowercase().as_str()),
        };
        let found: Vec<usize> =
            (0..names.len()).filter(|&index| is_wanted(&names[index])).collect();
        match found[..] {
            [] => Ok(None),
            [index] => Ok(Some(Sheet { delimiter, columns, index })),
            [a, b, ..] => {
                let (a, b) = (quoted(&names[a]), quoted(&names[b]));
                Err(format!("the positions may be in column {a} or {b}: name one with --column"))
            }
        }
    }

    /// How many columns it has.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// The position's cell in a row, or none if the row ends inside quotes.
    pub fn cell(self, row: &str) -> Option<Result<String, String>> {
        if self.columns == 1 {
            return Some(Ok(row.trim().trim_matches('"').replace("\"\"", "\"")));
        }
        let mut fields = split(row, self.delimiter)?;
        let used = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        Some(match fields.get_mut(self.index).map(std::mem::take) {
            _ if used > self.columns => {
                Err(format!("the row has {used} fields, but the header {}", self.columns))
            }
            Some(cell) if !cell.is_empty() => Ok(cell),
            _ => Err("the row's position is empty; the empty board is startpos".to_owned()),
        })
    }
}
