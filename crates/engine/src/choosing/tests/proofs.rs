//! Play on the boards whose proofs are built in.

use quatre_board::testing::size;
use quatre_board::{Game, Notation, Outcome, Player, Position};

use crate::choosing::*;
use crate::values::Value;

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

/// The expected winners are the published ones, except on 13x4. The loser plays at random, but allows no win in one.
#[test]
fn the_favoured_side_has_a_proven_win_on_every_move() {
    let mut rng = fastrand::Rng::with_seed(1);
    let red = [(9, 7), (8, 7), (7, 8), (10, 5), (6, 9), (9, 5), (8, 5), (6, 7)]
        .map(|at| (at, Player::Red));
    let yellow = [(8, 8), (8, 6), (9, 6), (13, 4), (12, 4), (11, 4), (10, 4), (6, 8), (9, 4)]
        .map(|at| (at, Player::Yellow));
    for ((width, height), winner) in red.into_iter().chain(yellow) {
        let (mut engine, mut at) = (Engine::new(), position(width, height, ""));
        while at.outcome().is_none() {
            let column = if at.mover() == winner {
                // A search that has its win spends the rest of its nodes on a quicker one, so it gets few at first.
                let search = |nodes| engine.search(&at, &Limits::new().nodes(nodes)).unwrap();
                let is_won =
                    |report: &Report| matches!(report.value(), Value::Win(_) | Value::WinWithin(_));
                let report = [50_000, 650_000].into_iter().map(search).find(is_won);
                report.unwrap_or_else(|| panic!("{at}")).best_move()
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

/// The book ends just before these two mirror images. A plain search of one takes over 40 times the nodes of the other.
#[test]
fn a_proof_is_finished_in_either_mirror_image() {
    for moves in ["44486554", "66624556"] {
        let report = Engine::new().search(&position(9, 7, moves), &Limits::new().nodes(250_000));
        assert!(matches!(report.unwrap().value(), Value::WinWithin(_)), "{moves}");
    }
}

/// The first position lies just past the book, and searching it leaves no move in the table for the second. In the second, the
/// solver's first choices are costly to prove, and the playing search's choice is cheap.
#[test]
fn a_win_is_kept_where_the_table_has_no_move_for_it() {
    let mut engine = Engine::new();
    for (moves, nodes) in [("76778774558", 60_000), ("7677877455888", 30_000)] {
        let report = engine.search(&position(8, 8, moves), &Limits::new().nodes(nodes));
        assert!(matches!(report.unwrap().value(), Value::WinWithin(_)), "{moves}");
    }
}

/// The first position is won by a move that every search ranks low. Without that move, the second takes over 100,000 nodes.
#[test]
fn a_win_is_kept_by_a_move_that_looks_bad() {
    let mut engine = Engine::new();
    for (moves, nodes) in [("jiefiikkhhf", 40_000), ("jiefiikkhhffk", 10_000)] {
        let at = Game::parse(moves, size(13, 4, 4), Notation::Letters).unwrap().position();
        let report = engine.search(&at, &Limits::new().nodes(nodes));
        assert!(matches!(report.unwrap().value(), Value::WinWithin(_)), "{moves}");
    }
}

/// Published results say that these boards are draws.
#[test]
fn a_drawn_board_is_known_for_one_without_a_search() {
    for (width, height) in [(7, 7), (7, 5), (5, 10), (5, 9), (5, 8)] {
        let report = Engine::new().search(&position(width, height, ""), &Limits::new().nodes(1));
        assert_eq!(report.unwrap().value(), Value::Draw, "{width}x{height}");
    }
}

/// The expected replies are those that John Tromp published, and their mirror images.
#[test]
fn each_first_move_on_8x8_has_its_published_refutation_without_a_search() {
    for (first, reply) in (1..).zip([4, 3, 4, 4, 5, 5, 6, 5]) {
        let at = position(8, 8, &first.to_string());
        let report = Engine::new().search(&at, &Limits::new().nodes(1)).unwrap();
        assert!(matches!(report.value(), Value::WinWithin(_)), "{at}");
        assert_eq!(report.best_move().index() + 1, reply, "{at}");
    }
}

#[test]
fn each_first_move_on_13x4_is_refuted_without_a_search() {
    for (_, at) in position(13, 4, "").children() {
        let report = Engine::new().search(&at, &Limits::new().nodes(1)).unwrap();
        assert!(matches!(report.value(), Value::WinWithin(_)), "{at}");
    }
}
