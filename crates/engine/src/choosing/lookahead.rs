//! Min-Max alone, with a report for each depth.

use quatre_platform::Instant;

use super::report::{Report, Reporter};
use crate::minimax::{Deepener, Evaluation};
use crate::values::{Line, Value};

/// Deepens the Min-Max `search` to `depth`, and reports after each ply. `is_random` means that it has only one move, picked at
/// random, so a loss is not reported as the position's, nor a win as the quickest.
pub fn look_ahead(
    mut search: Deepener,
    depth: usize,
    deadline: Option<Instant>,
    is_random: bool,
    mut reporter: Reporter<'_>,
) -> Report {
    let position = reporter.position;
    let lines = |search: &Deepener| {
        let claim = |line: Line| match line.value {
            Value::Win(plies @ 2..) if is_random => Line::new(Value::WinWithin(plies), line.moves),
            Value::Loss(_) if is_random => {
                Line::new(Value::Points(Evaluation::Classic.of(&position)), line.moves)
            }
            _ => line,
        };
        search.lines().into_iter().map(claim).collect()
    };
    let mut report = reporter.send(search.depth(), lines(&search), false);
    while search.depth() < depth && !search.is_complete() {
        let part = reporter.budget.part(u64::MAX, deadline);
        let result = search.deepen(&part);
        report = reporter.send(search.depth(), lines(&search), false);
        if result.is_err() {
            break;
        }
    }
    report
}
