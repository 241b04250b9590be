//! x
pub mod board;
pub mod book;
pub mod engine;
pub mod minimax;
pub mod protocol;
pub mod search;
pub mod solver;
