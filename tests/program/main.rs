//! Tests that drive the real program.

mod book;
mod check;
mod dataset;
mod forms;
mod harness;
mod hostile;
mod matches;
mod people;
mod prove;
mod server;
mod sessions;
mod solve;
mod teaching;
mod tournaments;
mod transcripts;
