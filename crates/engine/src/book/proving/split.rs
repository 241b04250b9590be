//! Splitting a proof into subproblems that workers can solve separately.
//!
//! The tree is expanded as the search would expand it, the costliest leaves first: by one move where that is likely to be enough,
//! and otherwise by every move. Taking one move where all are needed costs another round of jobs, but the opposite wastes jobs.
//! So all are taken only where both the parent and the network expect the mover to fail.

use std::collections::{HashMap, HashSet};

use quatre_board::Position;
use quatre_solver::{Budget, DOUBLING, Prospect, Score};

use super::checkpoint::RecordingSolver;

/// When a proof is divided into jobs, a move whose estimated log-odds of failing exceed this is not relied on to be enough.
const NEEDS_ALL: i32 = 3 * DOUBLING / 2;
/// A job of a proof is not divided further if its estimated cost, on a log scale, is below this, which means 2^11 nodes.
const LEAST_COST: i32 = 11 * DOUBLING;
/// The playouts that the playing search spends on ordering a position's moves, when a job of a proof is divided further.
const VISITS: u32 = 1 << 13;

/// A position and a score, which stand for the question whether the player to move scores at least that much.
pub type Question = (Position, Score);

struct Tree<'a> {
    solver: &'a RecordingSolver,
    budget: &'a Budget,
    unfolded: HashMap<(u128, Score), Vec<Prospect>>,
}

/// Returns about `count` subproblems whose answers are likely to answer the given question, or none if it is answered already.
/// `yes` is the answer that the caller expects.
pub fn open_jobs(
    solver: &RecordingSolver,
    (position, beta): Question,
    yes: bool,
    count: usize,
    budget: &Budget,
) -> Vec<Question> {
    let Some((root, flip)) = quatre_solver::settled(&position) else { return Vec::new() };
    let root = (root, if flip { -beta.below() } else { beta });
    let mut tree = Tree { solver, budget, unfolded: HashMap::new() };
    loop {
        let (mut leaves, mut seen) = (Vec::new(), HashSet::new());
        tree.gather(root, yes != flip, i32::MAX, &mut leaves);
        leaves.retain(|((position, _), _)| seen.insert(position.key()));
        let costliest = leaves
            .iter()
            .max_by_key(|&&(_, cost)| cost)
            .filter(|&&(_, cost)| leaves.len() < count && cost >= LEAST_COST);
        if let Some(&((position, beta), _)) = costliest
            && let Ok(prospects) = solver.prospects(&position, beta, VISITS, budget)
        {
            tree.unfolded.insert((position.key(), beta), prospects);
        } else {
            return leaves.into_iter().map(|(question, _)| question).collect();
        }
    }
}

impl Tree<'_> {
    /// Adds to `leaves` the unsolved subproblems under `question` (does the mover reach this score?), with estimated costs, and
    /// records each question that its children have answered. `yes` is the answer that the parent expects.
    fn gather(
        &self,
        question @ (position, beta): Question,
        yes: bool,
        cost: i32,
        leaves: &mut Vec<(Question, i32)>,
    ) {
        let answer = |(position, beta): Question| {
            self.solver.known(&position).answer(beta.value()).map(|value| value >= beta.value())
        };
        if answer(question).is_some() {
            return;
        }
        let Some(prospects) = self.unfolded.get(&(position.key(), beta)) else {
            return leaves.push((question, cost));
        };
        let before = leaves.len();
        for &Prospect { position: child, estimate } in prospects {
            let is_opponents = child.mover() != position.mover();
            let asked = (child, if is_opponents { -beta.below() } else { beta });
            let is_enough = yes || estimate.fail_odds <= NEEDS_ALL;
            self.gather(asked, is_enough != is_opponents, estimate.cost, leaves);
            match answer(asked) {
                Some(reaches) if reaches != is_opponents => {
                    leaves.truncate(before);
                    break;
                }
                None if is_enough => break,
                _ => (),
            }
        }
        if leaves.len() == before {
            self.solver.test_and_record(&position, beta, self.budget);
        }
    }
}
