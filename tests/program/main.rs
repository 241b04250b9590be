//! Tests that drive the real program.

mod book;
mod harness;
mod hostile;
mod matches;
mod people;
mod sessions;
mod solve;
mod transcripts;
