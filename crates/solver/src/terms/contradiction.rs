//! Bounds that cannot both be true.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

/// Two bounds on one score exclude each other. Only a false book can cause that, or a fault of the solver.
///
/// It may come to light in any search, and nothing that the search has found can then be trusted. So the
/// search unwinds with this as its payload, as from a panic that prints nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contradiction;

impl Contradiction {
    #[cold]
    pub(super) fn raise() -> ! {
        panic::resume_unwind(Box::new(Contradiction))
    }

    /// The result of `work`, unless it meets a contradiction.
    pub fn catch<R>(work: impl FnOnce() -> R) -> Result<R, Contradiction> {
        let caught = panic::catch_unwind(AssertUnwindSafe(work));
        caught.map_err(|payload| {
            *payload.downcast().unwrap_or_else(|other| panic::resume_unwind(other))
        })
    }
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("two bounds contradict each other, so the book or proof in use is false")
    }
}

impl std::error::Error for Contradiction {}
