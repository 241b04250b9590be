//! Writes a proof as a certificate, for a checker that trusts none of this crate. docs/certificate-format.md has the format.
//!
//! A log of the search would not do, since the search proves much that is not needed and forgets some of what is. Instead a
//! *walk* follows only the final strategy, asks the search for each move and each split, and writes each node's reason as a
//! lemma.

mod leaves;
mod lemmas;
mod script;
mod terms;
mod walk;

pub use terms::{Assignment, Claim, Failure, Item, Strategy, Totals};
pub use walk::write;
