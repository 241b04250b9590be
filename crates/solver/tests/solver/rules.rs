//! Each static proof against brute force.
//!
//! A rule *fires* where switching it off changes a bound. So every case counted is one in
//! which that rule alone is what the brute force checks.

use quatre_board::testing::{BruteForce, all_scores, random_game, size};
use quatre_board::{Position, Size, with_fixed_geometry};
use quatre_solver::isa::Numbers;
use quatre_solver::rules::node::Node;
use quatre_solver::rules::static_bounds::by_horizon;
use quatre_solver::technique::Technique::{self, *};
use quatre_solver::terms::Bounds;
use rustc_hash::FxHashMap as HashMap;

const PROOFS: [Technique; 7] =
    [MustWait, FollowUp, OddThreat, OddThreatPair, Aftereven, Baseinverse, Distance];

/// Returns the bounds that the static rules give for a position, without the horizon rule.
fn assess(position: &Position) -> Bounds {
    with_fixed_geometry!(position.size(), g => {
        let root = Node::root(&position.board().convert(g));
        root.bounds(g).flipped(root.is_opponents)
    })
}

/// Returns the bounds that the static rules give for a position, with the horizon rule tried for each number of moves.
fn with_horizons(position: &Position) -> Bounds {
    with_fixed_geometry!(position.size(), g => {
        let root = Node::root(&position.board().convert(g));
        let (mut bounds, empty) = (root.bounds(g), root.empty_cells(g) as i32);
        for moves in (1..=7).filter(|&moves| moves <= empty / 2 && root.moves != 0) {
            for beta in [(empty + 1) / 2 + 1 - moves, moves - empty / 2] {
                let (found, _) = by_horizon(g, (&root.state, moves), u64::number(beta), !0);
                bounds = if found.lanes != 0 { bounds.and(Bounds::of_answer(beta, found.values as i32)).unwrap() } else { bounds };
            }
        }
        bounds.flipped(root.is_opponents)
    })
}

/// Checks the static rules against the true `scores`, and returns how often each rule changed a bound, counting up to `enough`.
fn check(scores: &HashMap<Position, i32>, enough: usize) -> HashMap<Technique, usize> {
    let mut fired = HashMap::<Technique, usize>::default();
    for (position, &score) in scores {
        let (plain, bounds) = (assess(position), with_horizons(position));
        let count = fired.entry(Horizon).or_default();
        *count += usize::from(*count < enough && bounds != plain);
        assert!(
            bounds.lower.value() <= score && score <= bounds.upper.value(),
            "{score} is outside {bounds:?}\n{position}"
        );
        for proof in PROOFS {
            let count = fired.entry(proof).or_default();
            *count += usize::from(*count < enough && proof.without(|| assess(position)) != plain);
        }
    }
    fired
}

/// Returns at least `count` brute-force scores, of the positions that follow from seeded games with `empty` cells left.
fn endgames(size: Size, count: usize, empty: usize) -> HashMap<Position, i32> {
    let (mut rng, mut brute) =
        (fastrand::Rng::with_seed(size.cells() as u64), BruteForce::default());
    while brute.searched() < count {
        brute.score(&random_game(size, size.cells() - empty, true, &mut rng).position());
    }
    brute.into_scores()
}

#[test]
fn the_rules_hold_throughout_small_boards() {
    for size in [size(4, 4, 4), size(5, 4, 4), size(4, 5, 4)] {
        let fired = check(&all_scores(size), 100);
        assert!([FollowUp, Horizon].iter().all(|rule| fired[rule] == 100), "{size}: {fired:?}");
    }
}

/// Checks that each rule that applies to `size` is right, and that it changes a bound in at least `enough` positions.
fn check_every_rule(size: Size, count: usize, empty: usize, enough: usize) {
    let mut scores = endgames(size, count, empty);
    // Some rules are rare in random games, so positions in which they fire are sought out.
    let (mut rng, mut brute) = (fastrand::Rng::with_seed(1), BruteForce::default());
    let applies = |rule: &&Technique| **rule != Aftereven || size.connect() == 4;
    for rare in [Aftereven, OddThreatPair, Baseinverse].iter().filter(applies) {
        let games =
            std::iter::repeat_with(|| random_game(size, size.cells() - empty + 3, true, &mut rng));
        let positions = games
            .flat_map(|game| game.positions().skip(size.cells() - empty + 1).collect::<Vec<_>>());
        let fires = |position: &Position| rare.without(|| assess(position)) != assess(position);
        positions
            .filter(fires)
            .take(enough.min(600))
            .for_each(|position| _ = brute.score(&position));
    }
    scores.extend(brute.into_scores());
    let fired = check(&scores, enough);
    assert!(
        PROOFS.iter().filter(applies).chain(&[Horizon]).all(|rule| fired[rule] == enough),
        "{size}: {fired:?}"
    );
}

#[test]
fn each_rule_fires_thousands_of_times_on_the_standard_board() {
    check_every_rule(Size::STANDARD, 700_000, 15, 2000);
}

#[test]
fn each_rule_fires_on_odd_heights_wide_boards_and_lines_of_five() {
    let fours = [(7, 5), (6, 7), (10, 4), (8, 7), (13, 4), (8, 8), (9, 7), (7, 9), (5, 14)]
        .map(|(w, h)| size(w, h, 4));
    for size in fours.into_iter().chain([size(7, 6, 5), size(10, 7, 5)]) {
        check_every_rule(size, 80_000, 13, 10);
    }
}
