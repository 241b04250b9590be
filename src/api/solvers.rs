//! A solver for each board that is in use, so that work on one never waits for another.

use std::sync::{Arc, Mutex, PoisonError};

use quatre_board::Size;
use quatre_engine::Solver;

use super::request::Refusal;

/// How many boards other than 7x6 keep their solvers.
const KEPT: usize = 3;

#[derive(Debug)]
pub struct Solvers {
    standard: Arc<Solver>,
    /// The solvers of boards other than 7x6, with the most recently used one first.
    others: Mutex<Vec<(Size, Arc<Solver>)>>,
}

impl Solvers {
    pub fn new(standard: Solver) -> Solvers {
        Solvers { standard: Arc::new(standard), others: Mutex::default() }
    }

    /// Returns an error if any solver has found its book to be false.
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
