//! Passes labels to Python as NumPy arrays, saves them, and grades a model's answers against them.

use std::io::{Cursor, ErrorKind};
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use quatre::records::{Array, LabelArrays};
use quatre::study::{Answer, Sums, Tally};
use quatre_platform::StoredFile;

use crate::errors::{refused, refused_at};

/// NumPy arrays as Python receives them: each one's name, element type, shape and bytes.
pub type Arrays<D = Vec<u8>> = Vec<(String, String, Vec<usize>, D)>;

/// The totals of a player's grades: how many positions were graded, and in how many the move was best, or kept the result.
type Counts = (u64, f64, f64);

/// Creates empty label arrays in memory, for boards of `size`.
pub fn empty(size: quatre::Size) -> PyResult<LabelArrays<Vec<u8>>> {
    Ok(LabelArrays::new(size, || Ok(Vec::new()))?)
}

pub fn to_python(arrays: LabelArrays<Vec<u8>>) -> Arrays {
    arrays.0.into_iter().map(|array| (array.name, array.kind, array.shape, array.data)).collect()
}

/// Writes the arrays to `path`. An existing file is replaced only if it holds saved labels.
#[pyfunction]
pub fn save_labels(py: Python<'_>, path: PathBuf, arrays: Arrays<PyBackedBytes>) -> PyResult<()> {
    let arrays =
        arrays.into_iter().map(|(name, kind, shape, data)| Array { name, kind, shape, data });
    let file = StoredFile::claim(&path, LabelArrays::FILE).map_err(|error| match error.kind() {
        ErrorKind::InvalidData => {
            refused(format_args!("{} is no file of saved labels", path.display()))
        }
        _ => error.into(),
    })?;
    let arrays = LabelArrays(arrays.collect());
    Ok(py.detach(|| file.replace(|new| arrays.write(|data| Ok(Cursor::new(data)), new)))?)
}

/// Grades a model's `weights` for the columns of each position. `masks` mark the legal, best and result-keeping moves. `phases`
/// has each position's third of the game, or 3 to skip it. Returns each grade, and totals by phase, overall and for random play.
#[pyfunction]
pub fn grade_labels(
    weights: Vec<f64>,
    masks: [PyBackedBytes; 3],
    phases: &[u8],
) -> PyResult<(Vec<[f64; 2]>, Vec<Counts>)> {
    let (mut tally, mut rows) = (Tally::default(), vec![[f64::NAN; 2]; phases.len()]);
    let (width, [legal, best, keeping]) = (weights.len() / phases.len().max(1), masks);
    for (row, &phase) in phases.iter().enumerate().filter(|(_, phase)| **phase < 3) {
        let Some(Answer::Shares(shares)) = Answer::of_weights(&weights[row * width..][..width])
        else {
            return Err(refused_at(
                row,
                "probabilities are 0 or more, and not all 0: logits need a softmax",
            ));
        };
        let moves = (row * width..).zip(shares).filter(|&(at, _)| legal[at] != 0);
        let moves: Vec<_> =
            moves.map(|(at, share)| (share, best[at] != 0, keeping[at] != 0)).collect();
        let grade = tally.add(phase.into(), &moves);
        rows[row] = [grade.best, grade.keeping];
    }
    let sums = tally.phases.into_iter().chain([tally.all(), tally.random]);
    Ok((rows, sums.map(|sums: Sums| (sums.positions, sums.best, sums.keeping)).collect()))
}
