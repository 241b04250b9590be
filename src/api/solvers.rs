//! A solver for each board that is in use, so that work on one never waits for another.

use std::sync::{Arc, Mutex, PoisonError};

use quatre_board::Size;

use super::request::Refusal;
use quatre_engine::Solver;

/// How many other boards keep their tables.
const KEPT: usize = 3;

#[derive(Debug)]
pub struct Solvers {
    standard: Arc<Solver>,
    /// The one that was used last comes first.
    others: Mutex<Vec<(Size, Arc<Solver>)>>,
}

impl Solvers {
    pub fn new(standard: Solver) -> Solvers {
        Solvers { standard: Arc::new(standard), others: Mutex::default() }
    }

    /// Refuses every request once the book has turned out to be false.
    pub fn check(&self) -> Result<(), Refusal> {
        let others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        let mut solvers = others.iter().map(|(_, solver)| solver).chain([&self.standard]);
        Ok(solvers.try_for_each(|solver| solver.check())?)
    }

    pub fn on(&self, size: Size) -> Result<Arc<Solver>, Refusal> {
        if size == Size::STANDARD {
            return Ok(Arc::clone(&self.standard));
        }
        let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        let solver = match others.iter().position(|&(own, _)| own == size) {
            Some(place) => others.remove(place).1,
            None => Arc::new(
                self.standard.sibling(Solver::DEFAULT_MEGABYTES).or(Err(Refusal::NoMemory))?,
            ),
        };
        others.insert(0, (size, Arc::clone(&solver)));
        others.truncate(KEPT);
        Ok(solver)
    }
}
