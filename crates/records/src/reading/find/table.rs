//! Reads the rows of CSV and TSV tables.

use std::io::Read;
use std::sync::Arc;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::source::{MAX_RECORD, Source};
use crate::reading::pick::{Header, Record};
use quatre_platform::message;

/// A table whose header has been read.
pub struct Table(Box<Reader>, Arc<Header>);

/// Returns the delimiter that cuts `line` into the most fields, and those fields. If no delimiter cuts it, `may_be_spaced` allows
/// a line that starts with a digit to be cut at spaces.
pub fn split(line: &str, may_be_spaced: bool) -> (u8, Vec<String>) {
    let cut = |delimiter: u8| {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).trim(csv::Trim::All);
        let row = builder.from_reader(line.as_bytes()).into_records().flatten().next();
        (delimiter, row.iter().flatten().map(str::to_owned).collect::<Vec<_>>())
    };
    let best =
        b"|,;\t".map(cut).into_iter().max_by_key(|(_, names)| names.len()).unwrap_or_default();
    let is_spaced =
        may_be_spaced && best.1.len() == 1 && line.starts_with(|c: char| c.is_ascii_digit());
    if is_spaced { cut(b' ') } else { best }
}

impl Table {
    pub fn new(delimiter: u8, header: Header) -> Table {
        // The one field of a row may hold any delimiter.
        let delimiter = if header.columns() == 1 { 0 } else { delimiter };
        Table(Box::new(ReaderBuilder::new().delimiter(delimiter).build()), Arc::new(header))
    }

    /// Reads the table's next row, which spans several lines if a quoted field holds line breaks.
    pub fn row(&mut self, source: &mut Source<dyn Read + '_>) -> Record {
        let (mut bytes, mut ends) = (Vec::new(), Vec::new());
        while let Some(mut line) = source.peek(0, MAX_RECORD, true) {
            let (old_bytes, old_ends) = (bytes.len(), ends.len());
            if old_bytes + line.len() > MAX_RECORD {
                return Record::Fatal(message!(
                    "the row is larger than {most} MB: is a quote never closed?",
                    most = MAX_RECORD >> 20
                ));
            }
            source.skip_lines(1);
            line.push('\n');
            bytes.resize(old_bytes + line.len() + 1, 0);
            let most_fields = line.bytes().filter(|byte| !byte.is_ascii_alphanumeric()).count() + 1;
            ends.resize(old_ends + most_fields, 0);
            let (result, _, new_bytes, new_ends) =
                self.0.read_record(line.as_bytes(), &mut bytes[old_bytes..], &mut ends[old_ends..]);
            bytes.truncate(old_bytes + new_bytes);
            ends.truncate(old_ends + new_ends);
            if result == ReadRecordResult::Record {
                let starts = [0].into_iter().chain(ends.iter().copied());
                let field =
                    |(start, &end)| String::from_utf8_lossy(&bytes[start..end]).trim().to_owned();
                return Record::Row(Arc::clone(&self.1), starts.zip(&ends).map(field).collect());
            }
        }
        Record::Bad(message!("a quote is never closed"))
    }
}
