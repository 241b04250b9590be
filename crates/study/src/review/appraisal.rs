//! Judges the moves that are too hard to score exactly, by proven results or by estimated chances.

use std::sync::RwLockReadGuard;

use quatre_board::{Column, Outcome, Position};
use quatre_engine::Chances;
use quatre_engine::playing::{Explorer, Graph, Network};
use quatre_solver::{Budget, ExactSolver, Goal};

use super::Verdict;
use crate::Oversight;

/// The node limits for proving a position's result: the usual limit, and the limit once a later position was too hard.
const NODES: [u64; 2] = [400_000, 20_000];
/// The number of playouts in the search that estimates a position's chances, which takes about a millisecond.
const PLAYOUTS: u64 = 256;
const GRAPH_BYTES: usize = 4 << 20;
/// An unsolved move is a mistake if it costs this many expected points, where a win is 1000. A blunder costs `BLUNDER`.
const MISTAKE: i32 = 250;
const BLUNDER: i32 = 500;

/// A move with its player's chances of a win, a draw and a loss before and after it, which are proven or estimated.
#[derive(Clone, Copy, Debug)]
pub struct Appraisal {
    pub position: Position,
    pub column: Column,
    pub before: Chances,
    pub after: Chances,
}

/// Returns the mover's result (1, 0 or -1) in each of a game's `positions`, where a stored proof or a short search finds it.
pub fn results(exact: &ExactSolver, positions: &[Position], budget: &Budget) -> Vec<Option<i32>> {
    let mut results = vec![None; positions.len()];
    let mut is_hard = false;
    for (index, position) in positions.iter().enumerate().rev() {
        let budget = budget.part(NODES[usize::from(is_hard)], None);
        results[index] = match results.get(index + 1) {
            Some(Some(-1)) => Some(1),
            _ => exact.narrow(position, Goal::Result, &budget).sign(),
        };
        is_hard |= results[index].is_none();
    }
    for index in 1..results.len() {
        results[index] = results[index].or((results[index - 1] == Some(-1)).then_some(1));
    }
    results
}

/// Appraises the `moves` that lead from each of `positions` to the next. `results` has each position's result, if it is proven.
pub fn appraisals(
    exact: &RwLockReadGuard<'_, ExactSolver>,
    positions: &[Position],
    moves: &[Column],
    results: &[Option<i32>],
) -> Vec<Appraisal> {
    let graph = Graph::new(GRAPH_BYTES);
    let chances = |(position, result): (&Position, &Option<i32>)| match result {
        Some(sign) => Chances::certain(*sign),
        None => Explorer::chances(position, PLAYOUTS, (Network::trained(), &graph, exact)),
    };
    // Go from the last position back, so that each search can reuse what the later searches left in the graph.
    let mut all: Vec<Chances> = positions.iter().zip(results).rev().map(chances).collect();
    all.reverse();
    let appraisal = |((&position, &column), pair): ((&Position, &Column), &[Chances])| Appraisal {
        position,
        column,
        before: pair[0],
        after: -pair[1],
    };
    positions.iter().zip(moves).zip(all.windows(2)).map(appraisal).collect()
}

/// Returns 1, 0 or -1 if the chances are those of a proven win, draw or loss.
fn sign(Chances { win, draw, loss }: Chances) -> Option<i32> {
    [loss, draw, win].iter().position(|&share| share == 1000).map(|index| index as i32 - 1)
}

/// Returns the expected points in thousandths, where a win is worth 1000 and a draw 500.
fn worth(chances: Chances) -> i32 {
    i32::from(chances.win) + i32::from(chances.draw) / 2
}

impl Appraisal {
    /// Returns the game's result under perfect play before the move and after it, each only if it is proven.
    pub fn outcomes(&self) -> [Option<Outcome>; 2] {
        let mover = self.position.mover();
        let outcomes = [Outcome::Win(mover.opponent()), Outcome::Draw, Outcome::Win(mover)];
        [self.before, self.after].map(|chances| Some(outcomes[(sign(chances)? + 1) as usize]))
    }

    /// Tells whether the results before and after the move are both proven, so that the verdict is not an estimate.
    pub fn is_proven(&self) -> bool {
        self.outcomes().iter().all(Option::is_some)
    }

    pub fn oversight(&self) -> Option<Oversight> {
        Oversight::of(&self.position, self.column)
    }

    /// Tells whether the player's chances before the move were good enough for a mistake to be possible.
    pub fn has_stake(&self) -> bool {
        worth(self.before) >= MISTAKE
    }

    pub fn verdict(&self) -> Verdict {
        // Without exact scores, only an overlooked tactic shows that a loss is quick or that a move is inaccurate.
        let has_oversight = self.oversight().is_some();
        match (sign(self.before).zip(sign(self.after)), worth(self.before) - worth(self.after)) {
            (None, BLUNDER..) => Verdict::Blunder,
            (None, MISTAKE..) => Verdict::Mistake,
            (results, _) => Verdict::of(results, has_oversight, has_oversight),
        }
    }
}
