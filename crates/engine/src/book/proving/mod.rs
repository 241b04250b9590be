//! Long solves. One file is the checkpoint, the unit of work, and the source of a certificate and of a book.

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

pub use certify::Certify;
pub use jobs::Jobs;
pub use prove::Prove;
pub use strip::Strip;
