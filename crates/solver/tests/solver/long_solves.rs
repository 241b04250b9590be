//! Parts, history weights and advice, against brute force and against the plain search.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use quatre_board::testing::{BruteForce, random_game, size};
use quatre_board::{Column, Position, Size};
use quatre_solver::ordering::{Estimate, History, Ordering, Patterns, Thresholds};
use quatre_solver::rules::node::Node;
use quatre_solver::terms::{Bounds, Budget, Score};
use quatre_solver::{Advice, Adviser, ExactSolver, Known};

/// Returns thresholds with which every question counts as costly after its first node.
fn always_advised() -> Thresholds {
    Thresholds { first_turn: 1, late_turn: 1, ..Ordering::trained().thresholds }
}

fn long_solver(size: Size, change: impl FnOnce(&mut Thresholds)) -> ExactSolver {
    let mut thresholds = always_advised();
    change(&mut thresholds);
    let mut solver = ExactSolver::new(size, 4).unwrap().with_adviser(Box::new(|_, _| None));
    solver.set_ordering(Box::leak(Box::new(Ordering::with(thresholds))));
    solver
}

/// Makes a solver that tries every split of every node.
fn eager_solver(size: Size) -> ExactSolver {
    long_solver(size, |t| (t.split_cost, t.split_odds, t.part_cells) = (i32::MIN, i32::MAX, 1))
}

/// Makes a solver that splits nothing, and uses no history weights.
fn plain_solver(size: Size) -> ExactSolver {
    long_solver(size, |t| (t.split_cost, t.history_cost) = (i32::MAX, i32::MAX))
}

fn seeded(size: Size, empty: usize, count: usize) -> Vec<Position> {
    let mut rng = fastrand::Rng::with_seed(13);
    let plies = |index| size.cells() - empty + index % 2;
    (0..count).map(|index| random_game(size, plies(index), true, &mut rng).position()).collect()
}

/// Asks whether the mover at least draws and whether the mover wins, checks the bounds against `score`, and returns the nodes.
fn check(solver: &ExactSolver, position: &Position, score: i32, threads: usize) -> u64 {
    let budget = Budget::new().with_threads(threads);
    for beta in [0, 1] {
        let bounds = solver.test(position, Score::new(beta), &budget).unwrap();
        let range = bounds.lower.value()..=bounds.upper.value();
        assert!(range.contains(&score), "{score} is outside {bounds}\n{position}");
    }
    budget.nodes()
}

#[test]
fn splitting_every_node_agrees_with_brute_force() {
    let fours = [(6, 4), (8, 4), (11, 4), (16, 4), (7, 5), (10, 5), (9, 6), (8, 7)];
    for size in fours.map(|(w, h)| size(w, h, 4)).into_iter().chain([size(11, 5, 5)]) {
        let (solver, mut brute) = (eager_solver(size), BruteForce::default());
        let unsplit = plain_solver(size);
        let mut changed = 0;
        for position in seeded(size, 13, 200) {
            let score = brute.score(&position);
            let [split, whole] =
                [&solver, &unsplit].map(|solver| check(solver, &position, score, 1));
            changed += usize::from(split != whole);
            // The parts' entries are in the same table as those of whole positions.
            assert_eq!(solver.solve(&position).unwrap().0.value(), score, "\n{position}");
        }
        assert!(changed >= 20, "{size}: {changed}");
    }
}

#[test]
fn splitting_every_node_agrees_with_the_plain_search() {
    let fours = [(9, 4), (13, 4), (10, 5), (9, 6), (12, 6), (9, 7), (8, 8)];
    for size in fours.map(|(w, h)| size(w, h, 4)).into_iter().chain([size(12, 5, 5)]) {
        let (solver, plain) = (eager_solver(size), plain_solver(size));
        for (index, position) in seeded(size, 25, 60).iter().enumerate() {
            check(&solver, position, plain.solve(position).unwrap().0.value(), 1 + index / 2 % 2);
        }
    }
}

/// By Christophe Steininger's table, the second player wins 8x4 with the last stone.
#[test]
fn parts_and_history_change_the_search_and_not_the_result() {
    let position = Position::new(size(8, 4, 4));
    let nodes = |change| check(&long_solver(position.size(), change), &position, -1, 1);
    let changes: [fn(&mut Thresholds); 3] =
        [|_| (), |t| t.split_cost = i32::MAX, |t| t.history_rate = 0];
    let [both, unsplit, unlearnt] = changes.map(nodes);
    assert!(both != unsplit && both != unlearnt);
}

/// An adviser that changes its mind every time, and counts how often it is asked to look longer.
struct Fickle;

static LONGER_LOOKS: AtomicU32 = AtomicU32::new(0);

impl Adviser for Fickle {
    fn advice(&self, _: (&Position, i32), visits: u32, _: Known<'_>, _: &Budget) -> Option<Advice> {
        let count = LONGER_LOOKS.fetch_add(u32::from(visits > 0), Relaxed);
        let mut rng = fastrand::Rng::with_seed(count.into());
        let values = std::array::from_fn(|_| 2.0 * rng.f32() - 1.0);
        Some(Advice { visits, draw: rng.f32(), values })
    }

    fn learn(&self, _: (&Position, i32), _: Bounds) {}

    fn to_bytes(&self) -> Vec<u8> {
        Vec::new()
    }

    fn restore(&self, _: &[u8]) {}
}

#[test]
fn no_advice_changes_a_result() {
    let thresholds =
        Thresholds { allowance: 256, split_cost: 512, advice_cost: 512, ..always_advised() };
    let ordering = Box::leak(Box::new(Ordering::with(thresholds)));
    for size in [size(13, 4, 4), size(10, 5, 4), size(9, 7, 4), size(8, 8, 4)] {
        let plain = plain_solver(size);
        let mut solver = ExactSolver::new(size, 4)
            .unwrap()
            .with_adviser(Box::new(|_, _| Some(Box::new(Fickle))));
        solver.set_ordering(ordering);
        for (index, position) in seeded(size, 30, 40).iter().enumerate() {
            check(&solver, position, plain.solve(position).unwrap().0.value(), 1 + index / 2 % 2);
        }
    }
    assert!(LONGER_LOOKS.load(Relaxed) >= 20);
}

#[test]
fn a_failure_is_held_against_the_same_pattern_elsewhere() {
    let child = |moves: &[u8]| {
        let play = |at: Position, &index| at.play(Column::from_index(index)).unwrap();
        moves.iter().fold(Position::new(size(12, 4, 4)), play).board()
    };
    let [failed, similar, other] =
        [[0, 1, 9, 9], [0, 1, 10, 11], [1, 0, 10, 11]].map(|moves| child(&moves));
    let (g, history) = (failed.geometry, History::default());
    history.learn((g, &Node::root(&failed), 1), Estimate::default(), false, 24);
    let fail_odds = |board, beta| {
        let mut patterns = Patterns::default();
        history.prefetch((g, &Node::root(board), beta), &mut patterns);
        history.fail_odds(&patterns)
    };
    assert!(fail_odds(&failed, 1) > fail_odds(&similar, 1));
    assert!(fail_odds(&similar, 1) > fail_odds(&other, 1));
    assert_eq!(fail_odds(&failed, 0), 0);
}

#[test]
fn more_time_is_left_at_the_start_of_a_large_board_than_at_the_end_of_a_small_one() {
    let least_left = |size, nodes| {
        let (position, start) = (Position::new(size), std::time::Instant::now());
        let (solver, budget) = (ExactSolver::new(size, 4).unwrap(), Budget::new());
        let budget = budget.with_nodes(nodes).with_tracker();
        let is_done = solver.test(&position, Score::DRAW, &budget).is_ok();
        let progress = budget.tracker().unwrap().progress(&position, solver.known(&position));
        let (least, most) = progress.time_left.unwrap();
        assert!(least < most && most < 5 * least);
        (is_done, least.div_duration_f64(start.elapsed()))
    };
    // Both are multiples of the time so far, so the speed of the machine plays no part.
    let (large, small) = (least_left(size(9, 6, 4), 200_000), least_left(size(8, 4, 4), 1 << 24));
    assert!(!large.0 && small.0 && large.1 > 2.0 * small.1, "{large:?} {small:?}");
}

#[test]
fn a_search_of_a_large_empty_board_shows_its_line() {
    for (size, beta) in [(size(9, 6, 4), 0), (size(9, 6, 4), 1), (size(13, 4, 4), 0)] {
        let (position, budget) =
            (Position::new(size), Budget::new().with_nodes(5000).with_tracker());
        let solver = ExactSolver::new(size, 4).unwrap();
        assert!(solver.test(&position, Score::new(beta), &budget).is_err());
        let progress = budget.tracker().unwrap().progress(&position, solver.known(&position));
        assert!(progress.line.len() >= 2, "{size}");
    }
}
