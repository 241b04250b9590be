//! Finds records in brackets: JSON, and the lists and arrays that Python and NumPy print.

use std::io::Read;

use quatre_board::Size;
use quatre_platform::message;
use quatre_platform::text::{MAX_LINE, quoted};
use serde_json::Value;

use super::source::MAX_RECORD;
use super::{Finder, is_blank, without_comment};
use crate::reading::pick::{Record, along, has_position, parse_json};
use crate::reading::read::Rectangle;

/// The most bytes in a bracketed record that is not valid JSON, such as a printed NumPy array.
const MAX_PRINTED: usize = 1 << 20;

/// Tells whether a line begins with a bracket, or with a printed array such as `array(`.
pub fn opens(line: &str) -> bool {
    ["{", "[", "array(", "tensor(", "np.array("].iter().any(|word| line.starts_with(word))
}

/// Returns the items of `json` if it is a list of records, rather than one board or the moves of one game.
fn records(json: &Value, size: Size) -> Option<&[Value]> {
    let is_whole = |item: &Value| match item {
        Value::Object(_) => true,
        Value::String(text) if text.contains('/') => true,
        item => Rectangle::of_json(item, size).is_some(),
    };
    let is_several_moves = |item: &Value| match item {
        Value::Number(number) => {
            number.as_f64().is_some_and(|number| number > Size::MAX_SIDE as f64)
        }
        Value::String(text) => {
            text.parse::<u8>().map_or(text.len() > 2 && !text.contains(['@', '_']), |n| {
                usize::from(n) > size.width()
            })
        }
        item => item.is_array(),
    };
    let items = json.as_array()?;
    let is_board = || Rectangle::of_json(json, size).is_some();
    (items.iter().any(is_whole) || (items.iter().any(is_several_moves) && !is_board()))
        .then_some(items)
}

/// Makes one record for each position, if `json` has a list of positions at `path`. Each record keeps the fields around the list,
/// apart from other lists.
pub fn listed(json: &Value, path: &str, size: Size) -> Option<Vec<Value>> {
    let mut parents = along(json, path)?;
    let list = parents.pop()?;
    // The record may state a board smaller than `size`, whose rows must not be taken for separate positions.
    let smallest = Size::new(Size::MIN_SIDE, Size::MIN_SIDE, 4).ok()?;
    let items = records(list, smallest).and(records(list, size))?;
    let is_flat = |value: &Value| {
        value.as_object().map_or(!value.is_array(), |inner| !inner.values().any(Value::is_array))
    };
    let fields = parents.into_iter().filter_map(Value::as_object).flatten();
    let flat = fields.filter(|(_, value)| is_flat(value));
    let fields: Vec<_> = flat.map(|(name, value)| (name.clone(), value.clone())).collect();
    let record =
        |item: &Value| fields.iter().cloned().chain([(path.to_owned(), item.clone())]).collect();
    items
        .iter()
        .any(|item| has_position(item) || !(item.is_object() || item[0].is_object()))
        .then(|| items.iter().map(record).collect())
}

/// Counts how many more brackets a line opens than it closes, outside its strings.
fn depth(line: &str) -> isize {
    let (mut depth, mut quote, mut is_escaped) = (0, None, false);
    for c in line.chars() {
        match (quote, c) {
            _ if std::mem::take(&mut is_escaped) => (),
            (Some(_), '\\') => is_escaped = true,
            (Some(end), _) => quote = quote.filter(|_| c != end),
            (None, '"' | '\'') => quote = Some(c),
            (None, _) => depth += isize::from("[{(".contains(c)) - isize::from("]})".contains(c)),
        }
    }
    depth
}

fn too_large(limit: usize) -> Record {
    Record::Fatal(message!("the record is larger than {most} MB", most = limit >> 20))
}

impl Finder<dyn Read + '_> {
    /// Queues the record that begins with the bracket on `line`, or steps into the bracket if it opens a list of records.
    pub(super) fn bracketed(&mut self, number: usize, line: &str) {
        let is_object = line.trim_start().starts_with('{');
        self.source.skip_while(|byte| !byte.is_ascii_graphic());
        // No single position is longer than `MAX_LINE`, so a longer list must be a list of records.
        match self.source.json(if is_object { MAX_RECORD } else { MAX_LINE }) {
            Ok(None) if is_object => self.push(number, too_large(MAX_RECORD)),
            Ok(Some((json, length))) if records(&json, self.reading.size).is_none() => {
                self.source.skip(length);
                let after = self.source.peek(0, MAX_LINE, false).unwrap_or_default();
                let record = match after.trim_start_matches([' ', ',']) {
                    next if next.starts_with('{') => {
                        self.source.skip(after.len() - next.len());
                        return self.push(number, Record::Json(json));
                    }
                    rest if is_blank(rest) => Record::Json(json),
                    rest if is_object => {
                        Record::Bad(message!("{text} follows the record", text = quoted(rest)))
                    }
                    _ => Record::Line(format!("{json} {}", without_comment(after.trim()))),
                };
                self.source.skip_lines(1);
                self.push(number, record);
            }
            Ok(_) => {
                self.source.skip(1);
                self.is_in_list = true;
            }
            Err(_) => self.printed_brackets(number),
        }
    }

    /// Queues the next record of the JSON list that is being read, or steps out of the list at its end.
    pub(super) fn list_item(&mut self) {
        let next = self.source.skip_while(|byte| byte.is_ascii_whitespace() || byte == b',');
        let number = self.source.line;
        if next == Some(b']') {
            self.is_in_list = false;
            return self.source.skip(1);
        }
        let record = match self.source.json(MAX_RECORD) {
            Ok(Some((json, length))) => {
                self.source.skip(length);
                Record::Json(json)
            }
            Ok(None) => too_large(MAX_RECORD),
            Err(cause) => Record::Fatal(cause),
        };
        self.push(number, record);
    }

    /// Queues the records in bracketed text that is not valid JSON, which runs up to the line that closes its brackets.
    fn printed_brackets(&mut self, number: usize) {
        let (mut text, mut open) = (String::new(), 0);
        while text.is_empty() || open > 0 {
            // In JSON Lines, a line that was cut short ends where the next record begins.
            let expects_more = text.is_empty()
                || text.trim_end().ends_with([',', '[', ':']) && !text.starts_with("{\"");
            let next = self.source.peek(0, MAX_PRINTED, true);
            let Some(line) = next.filter(|line| expects_more || !line.starts_with('{')) else {
                return self.push(number, Record::Bad(message!("a bracket is never closed")));
            };
            if text.len() + line.len() > MAX_PRINTED {
                return self.push(number, too_large(MAX_PRINTED));
            }
            self.source.skip_lines(1);
            open += depth(&line);
            text.extend([&line, " "]);
        }
        match parse_json(&text) {
            Ok(json) => match records(&json, self.reading.size) {
                Some(items) => {
                    items.iter().for_each(|item| self.push(number, Record::Json(item.clone())))
                }
                None => self.push(number, Record::Json(json)),
            },
            Err(cause) if text.starts_with('{') => self.push(number, Record::Bad(cause)),
            Err(_) => self.push(number, Record::Line(without_comment(text.trim()).to_owned())),
        }
    }
}
