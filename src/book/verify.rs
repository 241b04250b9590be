//! Checking a book against itself, and against the solver.

use std::sync::Mutex;

use super::error::BookError;
use super::pool::{Progress, spread};
use super::stored::Book;
use crate::board::Position;
use crate::search::Score;
use crate::solver::{Oracle, Solver};

/// What [`verify`] did and found.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// All entries.
    pub entries: usize,
    /// Those that were compared with at least one child.
    pub compared: usize,
    /// Those that were solved again.
    pub solved: usize,
    /// Each wrong entry, with its stored score and the one that contradicts it.
    pub faults: Vec<(Position, Score, Score)>,
}

/// Compares each entry with the children that are known, and solves a seeded `sample` of the
/// entries again on `threads`, with a `solver` that has no book.
pub fn verify(
    book: &Book,
    solver: &Solver,
    (sample, seed): (usize, u64),
    threads: usize,
    progress: Progress<'_>,
) -> Result<Findings, BookError> {
    book.check()?;
    let mut findings = Findings::default();
    let known = |child: &Position| Score::at_sight(child).or_else(|| book.score(child));
    for (position, stored) in book.entries() {
        let scores: Vec<_> = position.children().map(|(_, child)| known(&child)).collect();
        let best = scores.iter().flatten().map(|&score| -score).max();
        let is_whole = scores.iter().all(Option::is_some);
        findings.entries += 1;
        findings.compared += usize::from(best.is_some());
        if let Some(best) = best.filter(|&best| best > stored || (is_whole && best != stored)) {
            findings.faults.push((position, stored, best));
        }
    }

    let tasks = fastrand::Rng::with_seed(seed)
        .choose_multiple(book.entries(), sample.min(findings.entries));
    findings.solved = tasks.len();
    let faults = Mutex::new(&mut findings.faults);
    let solve = |(): &mut (), &(position, stored): &(Position, Score)| {
        let (score, _) = solver.exact(&position);
        if score != stored {
            faults.lock().expect("no worker panics").push((position, stored, score));
        }
        Ok(())
    };
    spread(&tasks, threads, progress, || Ok(()), solve)?;
    Ok(findings)
}
