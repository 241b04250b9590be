//! Checks a certificate of who wins a Connect-4 position.
//!
//! quatre's docs/certificate-format.md specifies the format, and argues why each step is sound. This crate follows that page and
//! uses its terms. It has no dependency, and shares no code with the solver.
//!
//! Read it in this order: `grid`, `game`, `claim`, `input`, `pairing`, `parts`, `checker`.

mod checker;
mod claim;
mod game;
mod grid;
mod input;
mod pairing;
mod parts;
#[cfg(test)]
mod tests;

pub use checker::{Settings, Totals, check};

/// A message that says why a certificate is refused.
pub type Refusal = String;

fn require(condition: bool, reason: &str) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(reason.to_owned()) }
}
