//! The names and values of a record's fields, as tables and JSON both have them.

use crate::reading::cells::symbol;

/// The names by which a table's column or a JSON key is recognised as holding positions, without `--column`.
pub const NAMES: [&str; 9] =
    ["moves", "position", "pos", "fen", "grid", "board", "opening", "sequence", "observation"];

/// A record's short fields as names and values. Each name is in lower case and without separators, such as `currentplayer`.
pub type Facts = Vec<(String, String)>;

pub fn fact(name: &str, value: &str) -> Option<(String, String)> {
    (1..16)
        .contains(&value.len())
        .then(|| (name.to_lowercase().replace(['_', '-', ' '], ""), symbol(value)))
}
