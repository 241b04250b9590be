//! A row of CSV.

use std::io::{self, Write};

/// Writes one row. A field that a spreadsheet would take for a formula gets an apostrophe in front.
pub fn write_csv(fields: impl IntoIterator<Item = String>, out: &mut impl Write) -> io::Result<()> {
    let as_text = |field: String| {
        let is_number = field.split("..").all(|part| part.parse::<f64>().is_ok_and(f64::is_finite));
        if field.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number
        {
            format!("'{field}")
        } else {
            field
        }
    };
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(fields.into_iter().map(as_text))?;
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}
