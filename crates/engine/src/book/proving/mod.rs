//! Long solves. `prove.rs` solves a position into a proof file, from which `certify.rs` makes a certificate and `strip.rs` a
//! book.

mod bookmark;
mod certify;
mod checkpoint;
#[cfg(test)]
mod frontier_tests;
mod history_file;
mod jobs;
mod outline;
mod prove;
mod split;
mod strip;
#[cfg(test)]
mod tests;

pub(super) use bookmark::Bookmark;
pub use certify::Certify;
pub use jobs::Jobs;
pub use prove::Prove;
pub use strip::Strip;
