//! Tests that drive the real program.

mod book;
mod check;
mod dataset;
mod files;
mod forms;
mod harness;
mod hostile;
mod matches;
mod people;
mod prove;
mod server;
mod sessions;
mod solve;
#[cfg(unix)]
mod stopping;
mod teaching;
mod tournaments;
mod transcripts;
