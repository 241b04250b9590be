//! What many games say of their players: scores, ratings and tests. docs/matches.md has the methods.
//!
//! ```
//! use quatre::records::GameRecord;
//! use quatre::standings::{Ledger, Table};
//! use quatre::{Outcome, Player};
//!
//! let mut ledger = Ledger::default();
//! ledger.add(&GameRecord::new(1, ["Ann", "Ben"], &"1212121".parse()?, 0, Outcome::Win(Player::Red), None))?;
//! assert_eq!(Table::new(&ledger).to_json()["engines"][0]["engine"], "Ann");
//! # Ok::<(), quatre::ParseError>(())
//! ```

mod duel;
mod ledger;
mod ratings;
mod table;
#[cfg(test)]
mod tests;

pub use duel::{Duel, Sprt};
pub use ledger::{Account, Ledger};
pub use ratings::rating_against;
pub use table::Table;
