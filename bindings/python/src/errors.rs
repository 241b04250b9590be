//! Turns the library's errors into Python's exceptions.

use std::fmt::Display;

use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

/// Returns a `ValueError` for bad input.
pub fn refused(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Returns a `ValueError` for the bad position at `index` of a batch.
pub fn refused_at(index: usize, cause: impl Display) -> PyErr {
    refused(format_args!("position {index}: {cause}"))
}

/// Returns an error if the game is over, since it then has neither a score nor a move.
pub fn check_not_over(position: &quatre::Position) -> Result<(), quatre::IllegalMove> {
    position.outcome().map_or(Ok(()), |outcome| Err(quatre::IllegalMove::GameOver(outcome)))
}
