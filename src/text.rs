//! Reads and prints untrusted text safely: `Lines` limits the length of a line, and `printable` escapes control characters.
//!
//! ```
//! use quatre::text::{Lines, printable};
//!
//! let lines: Vec<String> = Lines::new(&b"44\r\n\x1b[2J"[..]).flatten().flatten().collect();
//! assert_eq!(lines[0], "44");
//! assert_eq!(printable(&lines[1]), r"\u{1b}[2J");
//! ```

#[cfg(feature = "cli")]
pub use quatre_platform::text::decoded;
pub use quatre_platform::text::{Lines, printable};
