//! Users' text inside a message.

use std::fmt::Display;

/// Returns `text` on one line, with an escape for each character that could control a terminal.
pub fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for c in text.to_string().chars() {
        let reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// Quotes a user's text for a message, cut to 24 characters and with control characters escaped.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    let more = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    let shown: String = text.chars().take(SHOWN).collect();
    format!("'{}{more}'", shown.escape_debug())
}

/// Formats rows as a table, with the first column aligned left and the others aligned right.
pub fn aligned(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<Vec<String>> =
        rows.into_iter().map(|row| row.iter().map(printable).collect()).collect();
    let widths: Vec<usize> = (0..rows[0].len())
        .map(|at| rows.iter().map(|row| row[at].chars().count().min(60)).max().unwrap_or(0))
        .collect();
    let cell = |(at, (text, &width)): (usize, (&String, &usize))| {
        if at == 0 { format!("{text:width$}") } else { format!("  {text:>width$}") }
    };
    rows.iter()
        .map(|row| {
            row.iter().zip(&widths).enumerate().map(cell).collect::<String>().trim_end().to_owned()
                + "\n"
        })
        .collect()
}
