//! Whatever ends a search, each claim in each of its reports is true.

use quatre_board::testing::{BruteForce, endgames, random_game, size};
use quatre_board::{Position, Size};
use quatre_solver::{Score, Stop};

use crate::choosing::{Engine, Level, Limits, Report};
use crate::values::Value;

fn is_true(value: Value, score: i32, position: &Position) -> bool {
    let plies = Score::new(score).plies_to_end(position);
    match value {
        Value::Points(_) => true,
        Value::Draw => score == 0,
        Value::Win(claimed) => score > 0 && plies == claimed,
        Value::Loss(claimed) => score < 0 && plies == claimed,
        Value::WinWithin(claimed) => score > 0 && plies <= claimed,
        Value::LossWithin(claimed) => score < 0 && plies <= claimed,
    }
}

/// Searches from an empty table, checks every report, and returns the last.
fn checked(
    engine: &mut Engine,
    position: &Position,
    limits: &Limits,
    truth: &mut dyn FnMut(&Position) -> i32,
) -> Report {
    let (score, is_single) = (truth(position), engine.settings().lines == 1);
    engine.solver_mut().clear();
    let mut check = |report: &Report| {
        assert!(score == 0 || !report.is_proven_draw, "{limits:?}\n{position}");
        for line in &report.lines {
            let child = position.play(line.moves[0]).unwrap();
            let own = -truth(&child);
            assert!(
                is_true(line.value, if is_single { score } else { own }, position),
                "{line:?} {limits:?}\n{position}"
            );
            // A win or a draw that is claimed is also played for.
            let is_loss = matches!(line.value, Value::Loss(_) | Value::LossWithin(_));
            assert!(
                is_loss || is_true(line.value, own, position),
                "{line:?} {limits:?}\n{position}"
            );
            assert!(line.moves.len() > 1 || child.outcome().is_some());
            assert!(line.moves.iter().try_fold(*position, |p, &column| p.play(column)).is_ok());
        }
    };
    engine.search_with(position, limits, &Stop::new(), &mut check).unwrap()
}

#[test]
fn every_node_limit_gives_only_true_claims() {
    let (mut engine, mut brute, mut early) =
        (Engine::with_table(1).unwrap(), BruteForce::default(), 0);
    let reported = "743154755577167136644335115".parse().unwrap();
    for (index, position) in [reported].iter().chain(&endgames(1, 90)).enumerate() {
        (engine.settings().lines, engine.settings().traps) = (1 + index % 4 / 3, index % 5 == 4);
        let whole = checked(&mut engine, position, &Limits::new(), &mut |p| brute.score(p));
        assert!(!matches!(whole.value(), Value::Points(_)));
        // Every limit at first, and then in steps of a fiftieth.
        let limits = std::iter::successors(Some(0), |nodes| Some(nodes + 1 + nodes / 50));
        for nodes in limits.take_while(|&nodes| nodes < whole.nodes) {
            let report = checked(&mut engine, position, &Limits::new().nodes(nodes), &mut |p| {
                brute.score(p)
            });
            early += usize::from(!matches!(report.value(), Value::Points(_)));
        }
    }
    assert!(early > 500, "{early}");
}

/// The positions of this test are too far from the end for brute force, so the exact solver gives the true scores.
#[test]
fn cut_searches_of_the_middle_game_give_only_true_claims() {
    let (mut rng, judge) = (fastrand::Rng::with_seed(2), Engine::new());
    let (mut engine, mut truth) =
        (Engine::with_table(1).unwrap(), |p: &Position| judge.solver().solve(p).value());
    for nodes in (0..4000).step_by(100) {
        checked(
            &mut engine,
            &"362133545663421664471".parse().unwrap(),
            &Limits::new().nodes(nodes),
            &mut truth,
        );
    }
    for _ in 0..400 {
        let position = random_game(Size::STANDARD, rng.usize(13..24), true, &mut rng).position();
        engine.settings().lines = rng.usize(1..3);
        let report =
            checked(&mut engine, &position, &Limits::new().nodes(1 << rng.u32(..15)), &mut truth);
        // A move that is reported as lost is played only where all are.
        assert!(
            !matches!(report.value(), Value::Loss(_) | Value::LossWithin(_))
                || truth(&position) < 0
        );
    }
}

#[test]
fn the_levels_and_their_slips_give_only_true_claims() {
    let (mut engine, mut brute) = (Engine::with_table(1).unwrap(), BruteForce::default());
    for position in endgames(3, 150) {
        for level in [1, 2, 2, 2, 2, 2, 2, 4, 7, 9] {
            engine.settings().level = Level::new(level);
            checked(&mut engine, &position, &Limits::new(), &mut |p| brute.score(p));
        }
    }
}

#[test]
fn a_search_for_a_mate_finds_it_or_ends() {
    let (mut engine, mut brute, mut found) =
        (Engine::with_table(1).unwrap(), BruteForce::default(), 0);
    for position in endgames(4, 150) {
        let score = Score::new(brute.score(&position));
        for moves in 1..7 {
            let report = checked(&mut engine, &position, &Limits::new().mate(moves), &mut |p| {
                brute.score(p)
            });
            if score.value() > 0 && score.plies_to_end(&position) < 2 * moves {
                assert_eq!(report.value(), Value::Win(score.plies_to_end(&position)));
                found += 1;
            }
        }
    }
    assert!(found > 50, "{found}");
    let unsolvable = Position::new(size(9, 9, 4));
    assert!(matches!(
        engine.search(&unsolvable, &Limits::new().mate(2)).unwrap().value(),
        Value::Points(_)
    ));
}
