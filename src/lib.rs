//! x
pub mod board;
pub mod book;
pub mod search;
pub mod solver;
