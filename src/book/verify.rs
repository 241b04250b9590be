//! Checking a book against itself, and against the solver.

use std::collections::BTreeMap;

use quatre_board::Position;
use quatre_platform::Pool;
use quatre_solver::{Bounds, Budget, Prover, Score};

use super::builder::Shard;
use super::error::BookError;
use super::stored::Book;
use crate::playing::long_solver;

/// How a book is checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verify {
    /// How many of its scores are solved again.
    pub sample: usize,
    /// The seed that picks them.
    pub seed: u64,
    /// The part of its bounds that are proven again. A proof holds once every part does.
    pub shard: Shard,
    /// A bound that takes more nodes than this counts as unproven.
    pub nodes: u64,
    /// How many positions are searched at once.
    pub threads: usize,
    /// The size of their shared table.
    pub megabytes: usize,
}

impl Default for Verify {
    fn default() -> Verify {
        Verify {
            sample: 1000,
            seed: 0,
            shard: Shard::WHOLE,
            nodes: 1 << 30,
            threads: 1,
            megabytes: 64,
        }
    }
}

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
    /// The bounds that were searched again.
    pub bounds: usize,
    /// Those of them that did not hold, or not within the nodes.
    pub unproven: Vec<(Position, Bounds)>,
    /// What the bounds say of the proof's root.
    pub root: Option<Bounds>,
}

impl Book {
    /// Compares each score with the children that are known, solves a sample of them again without the
    /// book, and proves each bound again. `progress` counts the searches.
    pub fn verify(
        &self,
        plan: &Verify,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Findings, BookError> {
        let Verify { sample, seed, threads, megabytes, .. } = *plan;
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
        drop(solver);
        self.verify_bounds(plan, &mut findings, progress).map(|()| findings)
    }

    /// Works up from the last ply, in a table that begins empty. A ply's bounds go in only after all of
    /// them have been searched, so each rests on bounds with more stones alone, and none on itself.
    fn verify_bounds(
        &self,
        plan: &Verify,
        findings: &mut Findings,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<(), BookError> {
        let Some(info) = self.proof() else { return Ok(()) };
        let (prover, mut by_ply, mut total) =
            (long_solver(self.size(), plan.megabytes)?, BTreeMap::<_, Vec<_>>::new(), 0);
        let _ = prover.warm(&Budget::new());
        for (index, (position, bounds)) in (0..).zip(self.proven()) {
            let ply = Prover::settled(&position).map_or(usize::MAX, |(settled, _)| settled.plies());
            by_ply.entry(ply).or_default().push((position, bounds, plan.shard.has(index)));
            total += usize::from(plan.shard.has(index));
        }
        let holds = |(): &mut (), &(position, bounds, is_own): &(Position, Bounds, bool)| {
            let budget = Budget::new().with_nodes(plan.nodes);
            let test = |beta: i32| prover.test(&position, Score::new(beta), &budget);
            let holds = !is_own
                || (test(bounds.lower.value()).is_ok_and(|found| found.lower >= bounds.lower)
                    && test(bounds.upper.value() + 1)
                        .is_ok_and(|found| found.upper <= bounds.upper));
            (position, bounds, is_own, holds)
        };
        for entries in by_ply.into_values().rev() {
            let mut checked = Vec::new();
            Pool::new(plan.threads).run(
                entries.iter(),
                || (),
                holds,
                |entry| {
                    if let Some((.., true, _)) = entry {
                        findings.bounds += 1;
                        progress(findings.bounds, total);
                    }
                    checked.extend(entry);
                    Ok::<_, BookError>(())
                },
            )?;
            let failed = checked
                .into_iter()
                .filter(|(position, bounds, _, holds)| !holds || !prover.assume(position, *bounds));
            findings.unproven.extend(failed.map(|(position, bounds, ..)| (position, bounds)));
        }
        findings.root = Some(prover.known(&info.root));
        Ok(())
    }
}
