//! The swap rule: in place of a first move, the second player may take the first stone for their own.

use super::report::Report;
use crate::values::{Line, Value};

/// The advantage that a proven win counts as when first moves are compared, which is larger than any estimate in points.
const PROVEN: i32 = 1 << 20;

/// Returns the mover's advantage as a number. A slow win or loss is nearer to 0 than a quick one.
fn lead(value: Value) -> i32 {
    match value {
        Value::Points(points) => points,
        Value::Draw => 0,
        Value::Win(plies) | Value::WinWithin(plies) => PROVEN - plies as i32,
        Value::Loss(plies) | Value::LossWithin(plies) => plies as i32 - PROVEN,
    }
}

/// Picks the most balanced first move in `report`, since the swap rule lets the opponent take whichever side is better.
pub fn opening(mut report: Report) -> Report {
    report.lines.sort_by_key(|line| (lead(line.value).abs(), line.value != Value::Draw));
    let Line { value, moves, chances } = report.lines.swap_remove(0);
    let is_taken = lead(value) > 0;
    let value = match value {
        Value::Points(points) => Value::Points(-points.abs()),
        Value::Win(plies) => Value::Loss(plies),
        Value::WinWithin(plies) => Value::LossWithin(plies),
        value => value,
    };
    let chances = chances.map(|chances| if is_taken { -chances } else { chances });
    let lines = vec![Line { value, moves, chances }];
    Report { lines, is_proven_draw: value == Value::Draw, ..report }
}

/// Decides whether the second player swaps, which they do if the position after the first stone is bad for them.
pub fn reply(report: Report) -> Report {
    Report { swaps: lead(report.value()) < 0, ..report }
}
