//! Play on the boards whose proofs are built in.

use crate::board::testing::size;
use crate::board::{Game, Notation, Outcome, Player, Position};
use crate::engine::*;
use crate::search::Value;

fn position(width: usize, height: usize, moves: &str) -> Position {
    Game::parse(moves, size(width, height, 4), Notation::FromOne).unwrap().position()
}

#[test]
fn a_win_in_one_is_taken_where_another_move_leads_into_the_proof() {
    for at in [position(8, 7, "415536"), position(8, 6, "2373532"), position(7, 8, "426653")] {
        let column = Engine::new().search(&at, &Limits::new().nodes(1)).unwrap().best_move();
        assert_eq!(at.play(column).unwrap().outcome(), Some(Outcome::Win(at.mover())));
    }
}

#[test]
fn a_position_that_no_proof_covers_is_searched_as_without_one() {
    let search = |uses_books| {
        let mut engine = Engine::new();
        engine.solver_mut().use_books(uses_books);
        engine.search(&position(8, 7, "1122"), &Limits::new().nodes(5000)).unwrap().lines
    };
    assert_eq!(search(true), search(false));
}

/// The winners are the published ones. The loser plays at random, but allows no win in one.
#[test]
fn the_favoured_side_has_a_proven_win_on_every_move() {
    let mut rng = fastrand::Rng::with_seed(1);
    let red = [(8, 7), (7, 8), (10, 5), (6, 9), (9, 5), (8, 5), (6, 7)].map(|at| (at, Player::Red));
    let yellow =
        [(8, 6), (9, 6), (12, 4), (11, 4), (10, 4), (6, 8), (9, 4)].map(|at| (at, Player::Yellow));
    for ((width, height), winner) in red.into_iter().chain(yellow) {
        let (mut engine, mut at) = (Engine::new(), position(width, height, ""));
        while at.outcome().is_none() {
            let column = if at.mover() == winner {
                let report = engine.search(&at, &Limits::new().nodes(700_000)).unwrap();
                assert!(matches!(report.value(), Value::Win(_) | Value::WinWithin(_)), "{at}");
                report.best_move()
            } else {
                let mut moves: Vec<_> = at.children().collect();
                rng.shuffle(&mut moves);
                moves.iter().min_by_key(|(_, child)| child.board().winning_cells() != 0).unwrap().0
            };
            at = at.play(column).unwrap();
        }
        assert_eq!(at.outcome(), Some(Outcome::Win(winner)));
    }
}
