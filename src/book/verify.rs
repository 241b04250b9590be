//! Checking a book against itself, and against the solver.

use super::error::BookError;
use super::stored::Book;
use crate::board::Position;
use crate::platform::Pool;
use crate::search::Score;
use crate::solver::Prover;

/// What [`Book::verify`] did and found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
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

impl Book {
    /// Compares each entry with the children that are known. Then solves `sample` entries again, picked
    /// by `seed`, on `threads` with a table of `megabytes` and no book. `progress` counts those.
    pub fn verify(
        &self,
        (sample, seed): (usize, u64),
        (threads, megabytes): (usize, usize),
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Findings, BookError> {
        self.check()?;
        let mut findings = Findings::default();
        let known = |child: &Position| Score::at_sight(child).or_else(|| self.score(child));
        for (position, stored) in self.entries() {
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
            .choose_multiple(self.entries(), sample.min(findings.entries));
        let solver = Prover::new(self.size(), megabytes)?;
        let solve = |(): &mut (), &(position, stored): &(Position, Score)| {
            (position, stored, solver.exact(&position).0)
        };
        Pool::new(threads).run(
            tasks.iter(),
            || (),
            solve,
            |solved| {
                if let Some(entry @ (_, stored, score)) = solved {
                    findings.faults.extend((score != stored).then_some(entry));
                    findings.solved += 1;
                    progress(findings.solved, tasks.len());
                }
                Ok::<_, BookError>(())
            },
        )?;
        Ok(findings)
    }
}
