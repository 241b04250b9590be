//! Checking a book against itself, and against the solver.

use std::collections::BTreeMap;
use std::path::PathBuf;

use quatre_board::Position;
use quatre_platform::Pool;
use quatre_solver::{Bounds, Budget, ExactSolver, Score};

use super::builder::Shard;
use super::error::BookError;
use super::format::may_hold;
use super::passed::Passed;
use super::plies::locality;
use super::stored::Book;
use crate::playing::advised_solver;

/// The settings for [`Book::verify`]. By default, the whole book is checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verify {
    /// If set, only this many scores and this many bounds are searched again.
    pub sample: Option<usize>,
    /// The seed that picks the random sample.
    pub seed: u64,
    /// The share of the searches that this run does. The book is verified once every share has passed.
    pub shard: Shard,
    /// A bound that takes more nodes than this counts as unproven.
    pub nodes: u64,
    /// How many positions are searched at once.
    pub threads: usize,
    /// The size of the transposition table that the threads share, in megabytes.
    pub megabytes: usize,
    /// A file that notes how many searches have passed, so that the same check can resume. That count is trusted.
    pub resume: Option<PathBuf>,
}

impl Default for Verify {
    fn default() -> Verify {
        Verify {
            sample: None,
            seed: 0,
            shard: Shard::WHOLE,
            nodes: 1 << 30,
            threads: 1,
            megabytes: 64,
            resume: None,
        }
    }
}

impl Verify {
    /// Tells for each of `count` searches whether it is in both the sample and this run's shard.
    fn chosen(&self, count: usize) -> Vec<bool> {
        let mut chosen: Vec<bool> =
            (0..count).map(|index| self.sample.is_none_or(|sample| index < sample)).collect();
        fastrand::Rng::with_seed(self.seed).shuffle(&mut chosen);
        (0..).zip(chosen).map(|(index, is_sampled)| is_sampled && self.shard.has(index)).collect()
    }
}

/// What [`Book::verify`] did and found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Findings {
    /// The number of scores that were derived from the scores of all their children.
    pub derived: usize,
    /// The number of scores that were solved again.
    pub solved: usize,
    /// The number of proof bounds that were searched again.
    pub bounds: usize,
    /// The number of scores and bounds that were not checked, because they are outside the sample or the shard.
    pub left_out: usize,
    /// The number of scores and bounds that an earlier run had checked, and that this run took as passed.
    pub resumed: usize,
    /// Each stored claim that is false, or was not proven within the node limit.
    pub faults: Vec<(Position, Bounds)>,
    /// The bounds on the score of the position that the book's proof is about, if there is a proof.
    pub root: Option<Bounds>,
}

impl Book {
    /// Checks the book. Each score is derived from its children or solved again without the book, and each bound is proven again.
    /// `progress` receives the number of searches that are done, and the total.
    pub fn verify(
        &self,
        plan: &Verify,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Findings, BookError> {
        self.check()?;
        let mut passed = Passed::open(self, plan)?;
        let mut findings = Findings { resumed: passed.earlier, ..Findings::default() };
        self.verify_scores(plan, &mut findings, &mut passed, progress)?;
        self.verify_bounds(plan, &mut findings, &mut passed, progress)?;
        passed.close();
        Ok(findings)
    }

    fn verify_scores(
        &self,
        plan: &Verify,
        findings: &mut Findings,
        passed: &mut Passed,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<(), BookError> {
        let mut leaves = Vec::new();
        for (position, stored) in self.positions() {
            // A packed score takes work to read, so it waits until the sample is drawn.
            match stored.map(|stored| (stored, self.follows(&position, stored))) {
                Some((_, Some(true))) => findings.derived += 1,
                Some((stored, Some(false))) => {
                    findings.faults.push((position, Bounds::exactly(stored)))
                }
                _ => leaves.push(position.key()),
            }
        }
        let (all, mut chosen) = (leaves.len(), plan.chosen(leaves.len()).into_iter());
        leaves.retain(|_| chosen.next() == Some(true));
        findings.left_out += all - leaves.len();
        let position = |key: u128| Position::from_key(self.size(), key);
        leaves.sort_by_cached_key(|&key| locality(&position(key)));
        let solver = ExactSolver::new(self.size(), plan.megabytes)?;
        let check = |(): &mut (), (&key, is_known): (&u128, bool)| {
            let stored = self.score(&position(key)).unwrap_or(Score::DRAW);
            let (claim, follows) =
                ((position(key), Bounds::exactly(stored)), self.follows(&position(key), stored));
            (
                claim,
                follows.is_some(),
                follows.unwrap_or_else(|| is_known || holds(&solver, claim, u64::MAX)),
            )
        };
        let mut done = 0;
        Pool::new(plan.threads).run(
            leaves.iter().zip(passed.known()),
            || (),
            check,
            |checked| {
                if let Some((claim, is_derived, holds)) = checked {
                    findings.faults.extend((!holds).then_some(claim));
                    *if is_derived { &mut findings.derived } else { &mut findings.solved } += 1;
                    done += 1;
                    passed.note(holds)?;
                }
                if checked.is_some() || done < leaves.len() {
                    progress(done, leaves.len());
                }
                Ok(())
            },
        )
    }

    /// Tells whether the `stored` score of `position` follows from its children's. Returns `None` if that takes a search.
    fn follows(&self, position: &Position, stored: Score) -> Option<bool> {
        let known = |child: &Position| Score::at_sight(child).or_else(|| self.score(child));
        let scores: Vec<_> = position.children().map(|(_, child)| known(&child)).collect();
        let best = scores.iter().flatten().map(|&score| -score).max();
        match may_hold(self.size(), position, stored) && best <= Some(stored) {
            true => (!scores.contains(&None)).then_some(best == Some(stored)),
            false => Some(false),
        }
    }

    /// Proves the bounds again from the deepest ply up, starting with an empty table. A ply's bounds enter the table only after
    /// all of them have been searched, so each relies only on bounds with more stones, and no argument is circular.
    fn verify_bounds(
        &self,
        plan: &Verify,
        findings: &mut Findings,
        passed: &mut Passed,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<(), BookError> {
        let Some(info) = self.proof() else { return Ok(()) };
        let (solver, mut by_ply) =
            (advised_solver(self.size(), plan.megabytes)?, BTreeMap::<_, Vec<_>>::new());
        let _ = solver.warm(&Budget::new());
        let chosen = plan.chosen(self.proven().count());
        let total = chosen.iter().filter(|&&is_chosen| is_chosen).count();
        findings.left_out += chosen.len() - total;
        for (claim, is_chosen) in self.proven().zip(chosen) {
            let ply =
                quatre_solver::settled(&claim.0).map_or(usize::MAX, |(settled, _)| settled.plies());
            by_ply.entry(ply).or_default().push((claim, is_chosen));
        }
        let check = |(): &mut (), (&(claim, is_chosen), is_known): (&(_, bool), bool)| {
            (claim, is_chosen, !is_chosen || is_known || holds(&solver, claim, plan.nodes))
        };
        for claims in by_ply.into_values().rev() {
            let mut checked = Vec::new();
            Pool::new(plan.threads).run(
                claims.iter().zip(passed.known()),
                || (),
                check,
                |claim| {
                    let is_new = matches!(claim, Some((_, true, _)));
                    findings.bounds += usize::from(is_new);
                    if is_new || findings.bounds < total {
                        progress(findings.bounds, total);
                    }
                    checked.extend(claim);
                    claim.map_or(Ok(()), |(.., holds)| passed.note(holds))
                },
            )?;
            let failed = checked.into_iter().filter(|((position, bounds), _, holds)| {
                !holds || solver.assume(position, *bounds).is_err()
            });
            findings.faults.extend(failed.map(|(claim, ..)| claim));
        }
        findings.root = Some(solver.known(&info.root));
        Ok(solver.check()?)
    }
}

/// Tells whether a search proves the lower and the upper bound within a limit of `nodes`.
fn holds(solver: &ExactSolver, (position, bounds): (Position, Bounds), nodes: u64) -> bool {
    let budget = Budget::new().with_nodes(nodes);
    let test = |beta: i32| solver.test(&position, Score::new(beta), &budget);
    test(bounds.lower.value()).is_ok_and(|found| found.lower >= bounds.lower)
        && test(bounds.upper.value() + 1).is_ok_and(|found| found.upper <= bounds.upper)
}
