//! Which move is chosen.

use std::collections::HashSet;

use quatre_board::testing::{BruteForce, random_game, size};
use quatre_board::{Column, Position, Size};

use crate::choosing::*;
use crate::minimax::{Evaluation, plain};

fn endgames(seed: u64, count: usize) -> Vec<Position> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let sizes = [Size::STANDARD, size(6, 5, 4), size(8, 7, 4)].repeat(count / 3);
    sizes
        .into_iter()
        .map(|size| {
            random_game(size, size.cells() - rng.usize(2..15), size.cells() < 50, &mut rng)
                .position()
        })
        .collect()
}

/// Returns each move with its true score, the best first, and equal moves in the order that breaks ties.
fn ranking(position: &Position, brute: &mut BruteForce) -> Vec<(Column, i32)> {
    let mut moves: Vec<_> =
        position.children().map(|(column, child)| (column, -brute.score(&child))).collect();
    moves.sort_by_key(|&(_, score)| -score);
    moves
}

#[test]
fn a_search_without_limits_ranks_the_moves_as_brute_force_does() {
    let (mut engine, mut brute) = (Engine::with_table(1).unwrap(), BruteForce::default());
    for (index, position) in endgames(1, 300).iter().enumerate() {
        let mut expected = ranking(position, &mut brute);
        if index % 4 == 0 && expected.len() > 1 {
            expected.remove(0);
        }
        let only: Vec<Column> = expected.iter().map(|&(column, _)| column).collect();
        engine.settings().lines = 1 + index % 5;
        expected.truncate(1 + index % 5);
        let report = engine.search(position, &Limits::new().only(&only)).unwrap();
        let found = report
            .lines
            .iter()
            .map(|line| (line.moves[0], line.value.score(position).unwrap().value()));
        assert_eq!(found.collect::<Vec<_>>(), expected, "\n{position}");
    }
}

#[test]
fn the_textbook_level_is_four_plies_of_min_max() {
    let (mut rng, mut engine) = (fastrand::Rng::with_seed(3), Engine::new());
    engine.settings().level = Level::TEXTBOOK;
    for _ in 0..100 {
        let position = random_game(Size::STANDARD, rng.usize(..30), false, &mut rng).position();
        let best =
            position.children().min_by_key(|(_, child)| -plain::min(child, 3, Evaluation::Classic));
        assert_eq!(engine.search(&position, &Limits::new()).unwrap().best_move(), best.unwrap().0);
    }
}

#[test]
fn variety_picks_among_the_best_moves_and_follows_its_seed() {
    let moves = |seed| {
        let mut engine = Engine::new();
        engine.settings().variety = true;
        engine.set_seed(seed);
        // Either end of the three in a row wins.
        let position = "445566".parse().unwrap();
        (0..20)
            .map(|_| engine.search(&position, &Limits::new()).unwrap().best_move().to_string())
            .collect::<String>()
    };
    assert_eq!(moves(1).chars().collect::<HashSet<_>>(), HashSet::from(['3', '7']));
    assert_eq!(moves(1), moves(1));
    assert_ne!(moves(1), moves(2));
}

#[test]
fn a_trap_keeps_the_result_and_leaves_most_ways_to_go_wrong() {
    let (mut engine, mut brute, mut changed) =
        (Engine::with_table(1).unwrap(), BruteForce::default(), 0);
    engine.settings().traps = true;
    let has_win =
        |position: &Position| position.children().any(|(_, child)| child.board().is_won());
    for position in endgames(4, 900) {
        let moves = ranking(&position, &mut brute);
        let (result, chosen) =
            (moves[0].1.signum(), engine.search(&position, &Limits::new()).unwrap().best_move());
        let mut mistakes = |column: Column| {
            let child = position.play(column).unwrap();
            let replies = child.children().filter(|(_, reply)| !has_win(&child) && !has_win(reply));
            replies.filter(|(_, reply)| brute.score(reply).signum() > result).count()
        };
        let equal: Vec<Column> =
            moves.iter().filter(|(_, score)| score.signum() == result).map(|m| m.0).collect();
        assert!(equal.contains(&chosen));
        if result > 0 {
            assert_eq!(chosen, moves[0].0);
        } else {
            assert_eq!(
                Some(mistakes(chosen)),
                equal.into_iter().map(&mut mistakes).max(),
                "\n{position}"
            );
            // The best score is given up only for more traps.
            assert!(chosen == moves[0].0 || mistakes(chosen) > mistakes(moves[0].0));
        }
        changed += usize::from(chosen != moves[0].0);
    }
    assert!(changed >= 20, "{changed}");
}

#[test]
fn a_trap_that_there_is_no_time_to_judge_is_not_set() {
    let (mut engine, position) = (Engine::new(), "67542221525".parse().unwrap());
    let plain = engine.search(&position, &Limits::new().nodes(100)).unwrap();
    engine.settings().traps = true;
    assert_eq!(engine.search(&position, &Limits::new().nodes(100)).unwrap().value(), plain.value());
}
