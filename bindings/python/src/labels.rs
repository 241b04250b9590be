//! Labels as the bytes of NumPy's arrays.

use std::collections::BTreeMap;

use quatre::study::{is_for_testing, phase};
use quatre::{Label, Position};

use crate::positions::mark;

/// Stands for a score that there is none of: that of a full column, or one that was not proven.
const NO_SCORE: u8 = i8::MIN as u8;

/// Each array by its name, with a byte for each element.
pub type Arrays = BTreeMap<&'static str, Vec<u8>>;

/// Adds one position's part to each array. A finished game has no score and no legal move.
pub fn add(arrays: &mut Arrays, position: &Position, label: &Label) {
    let is_over = position.outcome().is_some();
    let score =
        |column| label.score(column).filter(|_| !is_over).map_or(NO_SCORE, |score| score as u8);
    let mut put =
        |name, part: &mut dyn Iterator<Item = u8>| arrays.entry(name).or_default().extend(part);
    let columns = || position.size().columns();
    put("boards", &mut position.cells().map(mark));
    put("key", &mut position.key().to_be_bytes().into_iter());
    put("columns", &mut columns().map(Some).map(score));
    put("legal", &mut label.columns.iter().map(|bounds| bounds.is_some().into()));
    put("best", &mut columns().map(|column| label.is_best(column).into()));
    put("keeping", &mut columns().map(|column| label.keeps_result(column).into()));
    let numbers = [
        ("score", score(None)),
        ("lower", label.bounds.lower.value() as u8),
        ("upper", label.bounds.upper.value() as u8),
        ("solved", (label.is_complete && !is_over).into()),
        ("over", is_over.into()),
        ("side", is_for_testing(position).map_or(u8::MAX, u8::from)),
        ("phase", phase(position) as u8),
    ];
    numbers.into_iter().for_each(|(name, number)| put(name, &mut [number].into_iter()));
}
