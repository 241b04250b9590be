//! The first player's strategy for the whole game on 7x6. docs/plans.md has the command that makes it.
//!
//! A test follows it through every defence, and each part of it is checked again before it is shown.

use super::draft::Draft;

/// Returns the strategy, or `None` in a build that cannot read it or leaves plans out.
pub fn draft() -> Option<&'static Draft> {
    #[cfg(feature = "serde")]
    if !quatre_solver::IS_SMALL {
        static DRAFT: std::sync::LazyLock<Draft> = std::sync::LazyLock::new(|| {
            let json = serde_json::from_str(include_str!("7x6.json")).expect("the file is JSON");
            Draft::from_json(json).expect("the file is a strategy").0
        });
        return Some(&DRAFT);
    }
    None
}
