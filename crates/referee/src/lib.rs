//! Hosting other engines, and keeping their games. It knows the rules, and nothing of good play: whoever
//! wants moves judged hands it a judge.
//!
//! Each module uses only those before it: `records`, `standings`, `hosting`, and then `check`, `rating`
//! and `tournament`.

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
