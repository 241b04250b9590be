//! The open subproblems of a question.
//!
//! The tree is unfolded as the search would: where one move is likely to do, only that move, and
//! elsewhere every move. The costliest leaves are unfolded first. To take one move where all are needed
//! costs a round, but the opposite wastes jobs. So all are taken only where the line above expects the
//! mover to fail, and the network agrees.

use std::collections::{HashMap, HashSet};

use quatre_board::Position;
use quatre_solver::{Budget, DOUBLING, Prospect, Score};

use super::checkpoint::RecordingSolver;

/// With more log-odds of failing than this in its best move, a node is taken to need all of them.
const NEEDS_ALL: i32 = 3 * DOUBLING / 2;
/// A leaf that is estimated to cost less is not unfolded.
const LEAST_COST: i32 = 11 * DOUBLING;
/// How long the playing search looks at a node that is unfolded.
const VISITS: u32 = 1 << 13;

/// Whether a position's mover reaches a score.
pub type Question = (Position, Score);

struct Tree<'a> {
    recording: &'a RecordingSolver,
    budget: &'a Budget,
    unfolded: HashMap<(u128, Score), Vec<Prospect>>,
}

/// About `count` questions whose answers are likely to settle this one, to which the answer is expected
/// to be `yes` or not. None if it is settled.
pub fn open_jobs(
    recording: &RecordingSolver,
    (position, beta): Question,
    yes: bool,
    count: usize,
    budget: &Budget,
) -> Vec<Question> {
    let Some((root, flip)) = quatre_solver::settled(&position) else { return Vec::new() };
    let (root, mut tree) = (
        (root, if flip { -beta.below() } else { beta }),
        Tree { recording, budget, unfolded: HashMap::new() },
    );
    loop {
        let (mut leaves, mut seen) = (Vec::new(), HashSet::new());
        tree.gather(root, yes != flip, i32::MAX, &mut leaves);
        leaves.retain(|((position, _), _)| seen.insert(position.key()));
        let costliest = leaves
            .iter()
            .max_by_key(|&&(_, cost)| cost)
            .filter(|&&(_, cost)| leaves.len() < count && cost >= LEAST_COST);
        match costliest.and_then(|&((position, beta), _)| {
            Some((
                position,
                beta,
                recording.solver.prospects(&position, beta, VISITS, budget).ok()?,
            ))
        }) {
            Some((position, beta, prospects)) => {
                drop(tree.unfolded.insert((position.key(), beta), prospects))
            }
            None => return leaves.into_iter().map(|(question, _)| question).collect(),
        }
    }
}

impl Tree<'_> {
    /// Adds the open leaves under `question`, each with its estimated cost, and settles the
    /// questions whose children have answered them. The line above expects `yes`, or not.
    fn gather(
        &self,
        question @ (position, beta): Question,
        yes: bool,
        cost: i32,
        leaves: &mut Vec<(Question, i32)>,
    ) {
        let answer = |(position, beta): Question| {
            self.recording
                .solver
                .known(&position)
                .answer(beta.value())
                .map(|value| value >= beta.value())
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
            self.recording.settle(&position, beta, self.budget);
        }
    }
}
