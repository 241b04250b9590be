//! quatre as an opponent, and a Python function as an engine.

use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use quatre::text::{Lines, decoded};
use quatre::{Level, Limits, Stop, protocol};

use crate::errors::{objection, refused};
use crate::positions::{Position, Sides, column, size};
use crate::solver::duration;
use crate::waiting::interruptibly;

#[pyclass(frozen, module = "quatre._native")]
pub struct Engine {
    inner: Mutex<quatre::Engine>,
    limits: Limits,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(level: usize, seed: u64, time: f64) -> PyResult<Engine> {
        if !Level::RANGE.contains(&level) {
            return Err(refused(format_args!(
                "there is no level {level}: they go from 1 to {}",
                Level::RANGE.end()
            )));
        }
        let mut inner = quatre::Engine::with_table(quatre::Solver::DEFAULT_MEGABYTES)?;
        inner.set_seed(seed);
        (inner.settings().level, inner.settings().variety) = (Level::new(level), true);
        Ok(Engine { inner: Mutex::new(inner), limits: Limits::new().time(duration(time)?) })
    }

    fn choose(&self, py: Python<'_>, position: &Position) -> PyResult<usize> {
        objection(&position.0).map_err(refused)?;
        let stop = Stop::new();
        interruptibly(py, &stop, || {
            let mut engine = self.inner.lock().unwrap_or_else(PoisonError::into_inner);
            let report = engine.search_with(&position.0, &self.limits, &stop, &mut |_| ());
            report.expect("the game is not over").best_move().index()
        })
    }
}

/// A file of Python's that has `read1`.
struct Bytes(Py<PyAny>);

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes: Vec<u8> =
            Python::attach(|py| self.0.call_method1(py, "read1", (buffer.len(),))?.extract(py))?;
        bytes.as_slice().read(buffer)
    }
}

/// Answers the lines of `input` until `quit`. `say` gets the answers, and `choose` makes the moves.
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
