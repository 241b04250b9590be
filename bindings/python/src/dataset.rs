//! Generates a data set of labelled positions, one batch at a time.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use quatre::study::{self, Recipe};
use quatre::{Budget, Stop};

use crate::errors::refused;
use crate::labels::{self, Arrays};
use crate::positions::{Sides, size};
use crate::solver::{Solver, goal};
use crate::waiting::interruptibly;

/// The options of a data set, which Python passes as a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Options {
    count: usize,
    plies: Option<(usize, usize)>,
    slips: f64,
    choices: bool,
    wins_in_one: bool,
    weak: bool,
    test: Option<f64>,
    seed: u64,
    shard: String,
}

#[pyclass(frozen, module = "quatre._native")]
pub struct DataSet {
    samples: Mutex<study::DataSet<Arc<quatre::Solver>, Budget>>,
    solver: Arc<quatre::Solver>,
    stop: Stop,
    size: quatre::Size,
    /// The number of positions in this shard, which is the part of the data set that this object generates.
    #[pyo3(get)]
    count: usize,
}

#[pymethods]
impl DataSet {
    #[new]
    fn new(solver: &Solver, sides: Sides, options: Options) -> PyResult<DataSet> {
        let (stop, mut recipe) = (Stop::new(), Recipe::new(size(sides)?, options.count));
        recipe.plies = options.plies.map_or(recipe.plies, |(least, most)| least..=most);
        (recipe.slips, recipe.only_choices, recipe.wins_in_one) =
            (options.slips, options.choices, options.wins_in_one);
        (recipe.test, recipe.seed, recipe.shard) =
            (options.test, options.seed, options.shard.parse().map_err(refused)?);
        recipe.goal = goal(options.weak);
        let (count, size) = (recipe.shard.share(recipe.count), recipe.size);
        let samples = study::DataSet::new(Arc::clone(&solver.inner), recipe, solver.budget(&stop));
        Ok(DataSet {
            samples: Mutex::new(samples),
            solver: Arc::clone(&solver.inner),
            stop,
            size,
            count,
        })
    }

    /// Generates the next `count` positions with their labels, or as many as are left.
    fn take(&self, py: Python<'_>, count: usize) -> PyResult<Arrays> {
        interruptibly(py, &self.stop, || {
            let mut arrays = labels::empty(self.size)?;
            for sample in
                self.samples.lock().unwrap_or_else(PoisonError::into_inner).by_ref().take(count)
            {
                arrays.add(&sample.game.position(), &sample.label, sample.is_test)?;
            }
            self.solver.check().map_err(refused)?;
            Ok(labels::to_python(arrays))
        })?
    }
}
