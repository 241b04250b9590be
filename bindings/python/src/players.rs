//! quatre as an opponent and as the JSON API, and a Python function as an engine.

use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use quatre::text::{Lines, decoded};
use quatre::{Options, Solver, Stop, protocol};

use crate::errors::{check_not_over, refused};
use crate::positions::{Position, Sides, column, size};
use crate::solver::duration;
use crate::waiting::interruptibly;

/// The action that takes over the first stone, under the swap rule.
pub const SWAP: i64 = -1;

#[pyclass(frozen, module = "quatre._native")]
pub struct Engine {
    solver: Solver,
    options: Options,
    rng: Mutex<fastrand::Rng>,
}

#[pymethods]
impl Engine {
    /// Makes an opponent from the names and values of its options, and its `time` for a move in seconds.
    #[new]
    fn new(settings: Vec<(String, String)>, time: f64) -> PyResult<Engine> {
        let mut options = Options::default();
        settings.iter().try_for_each(|(name, value)| options.set(name, value)).map_err(refused)?;
        options.time = duration(time)?;
        let rng = Mutex::new(fastrand::Rng::with_seed(options.seed.unwrap_or(0)));
        Ok(Engine { solver: Solver::with_table(Solver::DEFAULT_MEGABYTES)?, options, rng })
    }

    /// Returns the engine's move in each position, as a column from 0. A finished game is an error, or gets 0 if `may_be_over`.
    fn choose(
        &self,
        py: Python<'_>,
        positions: Vec<Py<Position>>,
        may_be_over: bool,
    ) -> PyResult<Vec<i64>> {
        let (positions, stop): (Vec<_>, _) =
            (positions.iter().map(|position| position.get().0).collect(), Stop::new());
        positions.iter().filter(|_| !may_be_over).try_for_each(check_not_over).map_err(refused)?;
        interruptibly(py, &stop, || {
            let mut rng = self.rng.lock().unwrap_or_else(PoisonError::into_inner);
            let action = |position| {
                let report = self.options.choose_with(&self.solver, position, &mut rng, &stop);
                report.map_or(0, |report| {
                    if report.swaps { SWAP } else { report.best_move().index() as i64 }
                })
            };
            positions.iter().take_while(|_| !stop.is_raised()).map(action).collect()
        })
    }
}

#[pyclass(frozen, module = "quatre._native")]
pub struct Api(quatre::api::Api);

#[pymethods]
impl Api {
    #[new]
    fn new() -> PyResult<Api> {
        Ok(Api(quatre::api::Api::new(Solver::with_table(Solver::DEFAULT_MEGABYTES)?)))
    }

    /// Answers a request of the JSON API, as JSON.
    fn ask(&self, py: Python<'_>, route: &str, request: &str) -> PyResult<String> {
        let stop = Stop::new();
        interruptibly(py, &stop, || self.0.ask(route, request.as_bytes(), &stop).to_string())
    }
}

/// A reader over a binary Python file object, which must have the method `read1`.
struct Bytes(Py<PyAny>);

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes: Vec<u8> =
            Python::attach(|py| self.0.call_method1(py, "read1", (buffer.len(),))?.extract(py))?;
        bytes.as_slice().read(buffer)
    }
}

/// Runs a bot that answers the protocol lines of `input` until `quit`. `choose` makes the moves, and `say` gets the answers.
#[pyfunction]
pub fn run_bot(
    name: &str,
    sides: Sides,
    input: Py<PyAny>,
    say: &Bound<'_, PyAny>,
    choose: &Bound<'_, PyAny>,
) -> PyResult<()> {
    let mut bot = protocol::Bot::new(name, size(sides)?)?;
    for line in Lines::new(decoded(Bytes(input))) {
        let line = line?.unwrap_or_else(|error| error.text().to_owned());
        let Some(answer) = bot.answer(&line, |position| {
            column(position, choose.call1((Position(*position),))?.extract()?)
        })?
        else {
            break;
        };
        say.call1((answer,))?;
    }
    Ok(())
}
