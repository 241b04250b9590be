//! Tests that drive the real program.

mod book;
mod bots;
mod certify;
mod check;
mod colours;
mod dataset;
mod files;
mod flags;
mod forms;
mod grade;
mod gui;
mod harness;
mod hostile;
mod matches;
mod people;
mod plan;
mod prove;
mod server;
mod sessions;
mod solve;
#[cfg(unix)]
mod stopping;
mod teaching;
mod tournaments;
mod transcripts;
