//! Runs matches between engines, and records their games. The referee knows only the rules: a caller that wants the moves judged
//! passes in a function that does so.
//!
//! Each module uses only those before it: `records`, `standings`, `hosting`, and then `check`, `rating` and `tournament`.

#[cfg(feature = "hosting")]
pub mod check;
#[cfg(feature = "hosting")]
pub mod hosting;
#[cfg(feature = "hosting")]
pub mod rating;
pub mod records;
pub mod standings;
#[cfg(feature = "hosting")]
pub mod tournament;
