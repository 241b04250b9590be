//! Writing a proof out, for a checker that trusts none of this crate. docs/certificate-format.md has the format.
//!
//! The search proves much that is not needed in the end, and forgets what it had. So a certificate is not its log. A walk
//! goes down the strategy alone, asks the search for each move and each split, and gives every node a lemma: its reason.

mod leaves;
mod lemmas;
mod script;
mod terms;
mod walk;

pub use terms::{Assignment, Claim, Failure, Item, Strategy, Totals};
pub use walk::write;
