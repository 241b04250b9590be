use std::fmt;

/// The error that two bounds on one score exclude each other. Only a false book can cause that, or a fault of the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contradiction;

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("two bounds contradict each other, so the book or proof in use is false")
    }
}

impl std::error::Error for Contradiction {}
