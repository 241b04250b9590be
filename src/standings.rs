//! Scores and Elo ratings from game records. docs/matches.md describes the methods.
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

pub use quatre_referee::standings::{Ledger, Table};
