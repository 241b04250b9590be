//! The neural network layers that the solver and the playing search share.
//!
//! They compute in integers, so every CPU gives the same numbers.

pub mod columns;
pub mod layers;
pub mod planes;
