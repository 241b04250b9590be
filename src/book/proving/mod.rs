//! Long solves. One file is the checkpoint, the unit of work, the certificate and the book.

#[cfg(test)]
mod frontier_tests;
mod history_file;
mod jobs;
mod prove;
mod split;
mod strip;
#[cfg(test)]
mod tests;
mod workbench;

pub use jobs::Jobs;
pub use prove::Prove;
pub use strip::Strip;
