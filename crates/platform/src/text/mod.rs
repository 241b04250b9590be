//! Text from outside, which may hold anything.
//!
//! ```
//! use quatre_platform::text::{Lines, printable};
//!
//! let lines: Vec<String> = Lines::new(&b"44\r\n\x1b[2J"[..]).flatten().flatten().collect();
//! assert_eq!(lines[0], "44");
//! assert_eq!(printable(&lines[1]), r"\u{1b}[2J");
//! ```

#[cfg(feature = "csv")]
mod csv_row;
#[cfg(feature = "decoding")]
mod decoding;
mod lines;
mod shown;

#[cfg(feature = "csv")]
pub use csv_row::write_csv;
#[cfg(feature = "decoding")]
pub use decoding::decoded;
pub use lines::{Lines, MAX_LINE, TextError};
pub use shown::{aligned, printable, quoted};
