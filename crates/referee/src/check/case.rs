//! One test case of `quatre check`.

use quatre_board::Size;

use crate::hosting::{Fault, RunningEngine};

pub struct Case {
    pub name: &'static str,
    pub run: fn(&mut RunningEngine<'_>, Size) -> Result<(), Fault>,
    /// What the engine's author should change if the case fails.
    pub advice: &'static str,
}
