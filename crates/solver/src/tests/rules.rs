//! Each proof and each merging rule against brute force.
//!
//! A rule *fires* where switching it off changes a bound or a key. So every case counted is one in
//! which that rule alone is what the brute force checks.

use quatre_board::testing::{BruteForce, all_scores, random_game, size};
use quatre_board::{Geometry, Position, Size, with_geometry};
use rustc_hash::FxHashMap as HashMap;

use crate::isa::Vectored;
use crate::rules::node::Node;
use crate::table::Key;
use crate::technique::Technique::{self, *};
use crate::terms::Bounds;

const PROOFS: [Technique; 7] =
    [MustWait, FollowUp, OddThreat, OddThreatPair, Aftereven, Baseinverse, Distance];
const MERGERS: [Technique; 5] = [MergedKey, Unreachable, ThreatLines, DeadColumns, Mirror];

/// The bounds of a position, and the key of its node with the sign of the node's score.
fn assess(position: &Position) -> (Bounds, Option<(Key, i32)>) {
    fn on<G: Geometry<Word: Vectored>>(g: G, position: &Position) -> (Bounds, Option<(Key, i32)>) {
        let root = Node::root(&position.board().convert(g));
        let key = (root.moves != G::Word::default())
            .then_some((root.key, if root.is_opponents { -1 } else { 1 }));
        (root.bounds.flipped(root.is_opponents), key)
    }
    with_geometry!(position.size(), g => on(g, position))
}

/// Checks all rules on `scores`, and returns how often each fired, counting up to `enough`.
fn check(scores: &HashMap<Position, i32>, enough: usize) -> HashMap<Technique, usize> {
    let (mut fired, mut first_with_key) =
        (HashMap::<Technique, usize>::default(), HashMap::default());
    for (position, &score) in scores {
        let (bounds, key) = assess(position);
        assert!(
            bounds.lower.value() <= score && score <= bounds.upper.value(),
            "{score} is outside {bounds:?}\n{position}"
        );
        for proof in PROOFS {
            let count = fired.entry(proof).or_default();
            *count +=
                usize::from(*count < enough && proof.without(|| assess(position).0) != bounds);
        }
        let Some((key, sign)) = key else { continue };
        let (other, other_score) = *first_with_key.entry(key).or_insert((position, sign * score));
        assert_eq!(sign * score, other_score, "one key for\n{position}and\n{other}");
        for merger in MERGERS.into_iter().filter(|_| other != position) {
            let key = |position| merger.without(|| assess(position).1.map(|(key, _)| key));
            let count = fired.entry(merger).or_default();
            *count += usize::from(*count < enough && key(position) != key(other));
        }
    }
    fired
}

/// At least `count` scores: all that follow from seeded games with `empty` cells left.
fn endgames(size: Size, count: usize, empty: usize) -> HashMap<Position, i32> {
    let (mut rng, mut brute) =
        (fastrand::Rng::with_seed(size.cells() as u64), BruteForce::default());
    while brute.searched() < count {
        let game = random_game(size, size.cells() - empty, true, &mut rng);
        let image =
            game.moves().iter().map(|column| size.columns().rev().nth(column.index()).unwrap());
        brute.score(&game.position());
        if rng.u8(..8) == 0 {
            brute.score(
                &image.fold(game.start(), |position, column| position.play(column).unwrap()),
            );
        }
    }
    brute.into_scores()
}

#[test]
fn the_rules_hold_throughout_small_boards() {
    for size in [size(4, 4, 4), size(5, 4, 4), size(4, 5, 4)] {
        let fired = check(&all_scores(size), 100);
        assert!(
            [FollowUp, MergedKey, Mirror].iter().all(|rule| fired[rule] == 100),
            "{size}: {fired:?}"
        );
    }
}

/// Requires each rule that applies to `size` to make the difference `enough` times.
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
        let fires = |position: &Position| rare.without(|| assess(position).0) != assess(position).0;
        positions
            .filter(fires)
            .take(enough.min(600))
            .for_each(|position| _ = brute.score(&position));
    }
    scores.extend(brute.into_scores());
    let fired = check(&scores, enough);
    // Other boards mirror only their openings, which the small boards above cover.
    let mergers = MERGERS.iter().filter(|&&rule| rule != Mirror || size == Size::STANDARD);
    assert!(
        PROOFS.iter().filter(applies).chain(mergers).all(|rule| fired[rule] == enough),
        "{size}: {fired:?}"
    );
}

#[test]
fn each_rule_fires_thousands_of_times_on_the_standard_board() {
    check_every_rule(Size::STANDARD, 700_000, 15, 2000);
}

#[test]
fn each_rule_fires_on_odd_heights_wide_boards_long_keys_and_lines_of_five() {
    let fours = [(7, 5), (6, 7), (10, 4), (8, 7), (13, 4), (8, 8), (9, 7), (5, 14)]
        .map(|(w, h)| size(w, h, 4));
    for size in fours.into_iter().chain([size(7, 6, 5), size(10, 7, 5)]) {
        check_every_rule(size, 80_000, 13, 10);
    }
}
