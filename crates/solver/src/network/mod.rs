//! The layers that the solver's networks and the playing search's are made of.
//!
//! They compute in integers, so every CPU gives the same numbers.

pub mod columns;
pub mod layers;
pub mod planes;
