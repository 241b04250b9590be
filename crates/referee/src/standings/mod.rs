//! Scores, Elo ratings and the SPRT, from game records. docs/matches.md describes the methods.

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
