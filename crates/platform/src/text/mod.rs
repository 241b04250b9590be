//! Text from outside, which may hold anything.

#[cfg(feature = "csv")]
mod csv_row;
#[cfg(feature = "decoding")]
mod decoding;
mod lines;
mod message;
mod shown;

#[cfg(feature = "csv")]
pub use csv_row::write_csv;
#[cfg(feature = "decoding")]
pub use decoding::decoded;
pub use lines::{Lines, MAX_LINE, TextError};
pub use message::{Message, filled};
pub use shown::{aligned, printable, quoted};
