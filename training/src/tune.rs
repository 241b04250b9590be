//! Tuning the thresholds of the move ordering, by timing the solver on seeded sets of positions.

use std::ops::Range;
use std::time::Instant;

use anyhow::Context;
use quatre_board::{Position, Size};
use quatre_engine::playing::advised_solver;
use quatre_solver::ordering::{Ordering, Thresholds};
use quatre_solver::{Budget, ExactSolver, Goal, Score};

use crate::games::game;
use crate::weights;

/// The sets of test positions on which the solver is timed. Each has a width, a height, a range of plies, a number of positions,
/// and the most plies that a position may last under perfect play.
const SETS: [[usize; 6]; 7] = [
    [7, 6, 2, 14, 400, 16],
    [7, 6, 14, 24, 600, ANY],
    [7, 6, 8, 14, 50, ANY],
    [7, 6, 4, 7, 3, ANY],
    [8, 7, 18, 22, 20, ANY],
    [9, 6, 18, 22, 24, ANY],
    [9, 7, 26, 30, 24, ANY],
];
/// The sets of test positions on which long solves are timed: each has a width, a height, the plies played and a count.
const LONG_SETS: [[usize; 4]; 5] =
    [[10, 4, 4, 4], [12, 4, 12, 4], [10, 5, 9, 4], [9, 6, 12, 4], [8, 8, 16, 4]];
/// A position is used for timing long solves only if an ordinary search for its result takes a number of nodes in this range.
const LONG_NODES: Range<u64> = 1_000_000..6_000_000;
const ANY: usize = usize::MAX;
/// The seed of the test positions. It is far from the training samples' seeds, which count up from 1.
pub const SEED: u64 = 1 << 40;

type Field = (&'static str, fn(&mut Thresholds) -> &mut i32);

const FIELDS: [Field; 24] = [
    ("large_cost", |t| &mut t.large_cost),
    ("back_out_cost", |t| &mut t.back_out_cost),
    ("unordered_cost", |t| &mut t.unordered_cost),
    ("sure_odds", |t| &mut t.sure_odds),
    ("quick_win", |t| &mut t.quick_win),
    ("large_margin", |t| &mut t.large_margin),
    ("second_odds", |t| &mut t.second_odds),
    ("back_out_margin", |t| &mut t.back_out_margin),
    ("hopeless_odds", |t| &mut t.hopeless_odds),
    ("always_tried_cost", |t| &mut t.always_tried_cost),
    ("split_cost", |t| &mut t.split_cost),
    ("split_odds", |t| &mut t.split_odds),
    ("part_cells", |t| &mut t.part_cells),
    ("history_cost", |t| &mut t.history_cost),
    ("history_rate", |t| &mut t.history_rate),
    ("first_turn", |t| &mut t.first_turn),
    ("late_turn", |t| &mut t.late_turn),
    ("exact_turn", |t| &mut t.exact_turn),
    ("plain_share", |t| &mut t.plain_share),
    ("other_share", |t| &mut t.other_share),
    ("advice_cost", |t| &mut t.advice_cost),
    ("allowance", |t| &mut t.allowance),
    ("visit", |t| &mut t.visit),
    ("part_nodes", |t| &mut t.part_nodes),
];

/// The nodes and seconds that the solver took for each set of test positions.
type Costs = Vec<(u64, f64)>;

/// Prints the solver's nodes and time on each set of test positions, once for each of `changes` to its thresholds, such as
/// `large_cost=512,unordered_cost=0`.
pub fn measure(folder: &str, changes: &[&str]) -> anyhow::Result<()> {
    compare(changes, |thresholds| solve(folder, thresholds))
}

/// Prints the nodes and time of long solves on each set of test positions, once for each of `changes` to the solver's thresholds.
pub fn measure_long(folder: &str, changes: &[&str]) -> anyhow::Result<()> {
    let sets = LONG_SETS.into_iter().map(long_set).collect::<anyhow::Result<Vec<_>>>()?;
    compare(changes, |thresholds| {
        let ordering = weights::load(folder, thresholds)?;
        let cost = |positions: &Vec<Position>| {
            let (start, budget) = (Instant::now(), Budget::new());
            for position in positions {
                let mut solver = advised_solver(position.size(), 128)?;
                solver.set_ordering(ordering);
                solver.narrow(position, Goal::Result, &budget);
            }
            Ok((budget.nodes(), start.elapsed().as_secs_f64()))
        };
        sets.iter().map(cost).collect()
    })
}

fn long_set([width, height, plies, count]: [usize; 4]) -> anyhow::Result<Vec<Position>> {
    let (size, mut rng) = (Size::new(width, height, 4)?, fastrand::Rng::with_seed(SEED));
    let mut judge = ExactSolver::new(size, 128)?;
    let is_long = |position: &Position| {
        let budget = Budget::new().with_nodes(LONG_NODES.end);
        judge.clear();
        judge.narrow(position, Goal::Result, &budget).meets(Goal::Result)
            && LONG_NODES.contains(&budget.nodes())
    };
    let last = |_| game(size, plies, [0.5; 2], &mut rng).pop();
    Ok((0..).filter_map(last).filter(is_long).take(count).collect())
}

fn compare(
    changes: &[&str],
    solve: impl Fn(Thresholds) -> anyhow::Result<Costs>,
) -> anyhow::Result<()> {
    for change in changes {
        let mut thresholds = Ordering::trained().thresholds;
        for (name, value) in change.split(',').filter_map(|pair| pair.split_once('=')) {
            let (_, field) =
                FIELDS.iter().find(|field| field.0 == name).context("no such threshold")?;
            *field(&mut thresholds) = value.parse()?;
        }
        let results = solve(thresholds)?;
        let sets: String = results
            .iter()
            .map(|(nodes, time)| format!("{:6}k {time:5.2} ", nodes / 1000))
            .collect();
        println!(
            "{sets} {:5.0}k {:.3} {change}",
            mean(results.iter().map(|r| r.0 as f64)) / 1e3,
            mean(results.iter().map(|r| r.1))
        );
    }
    Ok(())
}

fn solve(folder: &str, thresholds: Thresholds) -> anyhow::Result<Costs> {
    let mut results = Vec::new();
    for [width, height, from, to, count, length] in SETS {
        let (size, mut rng) = (Size::new(width, height, 4)?, fastrand::Rng::with_seed(SEED));
        let last = |_| {
            game(size, rng.usize(from..to), [1.0; 2], &mut rng).pop().filter(|p| p.plies() >= from)
        };
        let judge = ExactSolver::new(size, 64)?;
        let positions: Vec<Position> = (0..)
            .filter_map(last)
            .filter(|position| length == ANY || ends_within(&judge, position, length))
            .take(count)
            .collect();
        let mut solver = advised_solver(size, 64)?;
        solver.set_ordering(weights::load(folder, thresholds)?);
        let start = Instant::now();
        let nodes = positions.iter().map(|position| solver.solve(position).unwrap().1).sum();
        results.push((nodes, start.elapsed().as_secs_f64()));
    }
    Ok(results)
}

fn ends_within(judge: &ExactSolver, position: &Position, plies: usize) -> bool {
    let (win, budget) = (Score::win_within(plies, position), Budget::new());
    let reaches =
        |beta: Score| judge.test(position, beta, &budget).is_ok_and(|found| found.lower >= beta);
    reaches(win) || !reaches(-win.below())
}

/// Returns the geometric mean.
pub fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}
