//! Labels as the bytes of NumPy's arrays.

use std::collections::BTreeMap;

use quatre::{Bounds, Label, Position};

use crate::positions::mark;

/// Stands for a score that there is none of: that of a full column, or one that was not proven.
const NO_SCORE: u8 = i8::MIN as u8;

/// Each array by its name, with a byte for each element.
pub type Arrays = BTreeMap<&'static str, Vec<u8>>;

/// Adds one position's part to each array.
pub fn add(arrays: &mut Arrays, position: &Position, label: &Label) {
    let score = |bounds: Option<Bounds>| {
        bounds.and_then(Bounds::exact).map_or(NO_SCORE, |score| score.value() as u8)
    };
    let mut put =
        |name, part: &mut dyn Iterator<Item = u8>| arrays.entry(name).or_default().extend(part);
    let columns = || position.size().columns();
    put("boards", &mut position.cells().map(mark));
    put("columns", &mut label.columns.iter().copied().map(score));
    put("legal", &mut label.columns.iter().map(|bounds| bounds.is_some().into()));
    put("best", &mut columns().map(|column| label.is_best(column).into()));
    put("keeping", &mut columns().map(|column| label.keeps_result(column).into()));
    let numbers = [
        ("score", score(Some(label.bounds))),
        ("lower", label.bounds.lower.value() as u8),
        ("upper", label.bounds.upper.value() as u8),
        ("solved", label.is_complete.into()),
        ("phase", quatre::study::phase(position) as u8),
    ];
    numbers.into_iter().for_each(|(name, number)| put(name, &mut [number].into_iter()));
}
