//! quatre as an opponent, and a Python function as an engine.

use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use quatre::text::{Lines, decoded};
use quatre::{Level, Limits, Stop, protocol};

use crate::errors::{check_not_over, refused};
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
    fn new(level: usize, elo: Option<u32>, seed: u64, time: f64) -> PyResult<Engine> {
        let mut inner = quatre::Engine::with_table(quatre::Solver::DEFAULT_MEGABYTES)?;
        inner.set_seed(seed);
        (inner.settings().level, inner.settings().variety) = (Level::new(level), true);
        inner.settings().elo = elo;
        Ok(Engine { inner: Mutex::new(inner), limits: Limits::new().time(duration(time)?) })
    }

    /// Returns the engine's move in each position, as a column from 0. A finished game is an error, or gets 0 if `may_be_over`.
    fn choose(
        &self,
        py: Python<'_>,
        positions: Vec<Py<Position>>,
        may_be_over: bool,
    ) -> PyResult<Vec<usize>> {
        let (positions, stop): (Vec<_>, _) =
            (positions.iter().map(|position| position.get().0).collect(), Stop::new());
        positions.iter().filter(|_| !may_be_over).try_for_each(check_not_over).map_err(refused)?;
        interruptibly(py, &stop, || {
            let mut engine = self.inner.lock().unwrap_or_else(PoisonError::into_inner);
            let action = |position| {
                engine
                    .search_with(position, &self.limits, &stop, &mut |_| ())
                    .map_or(0, |report| report.best_move().index())
            };
            positions.iter().take_while(|_| !stop.is_raised()).map(action).collect()
        })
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
