//! What a search plays and estimates when it ends before its proof.

use quatre_board::testing::size;
use quatre_board::{Column, Game, Notation, Position, Size};
use quatre_solver::{Bounds, ExactSolver, Score};

use crate::choosing::root_proofs::RootProofs;
use crate::choosing::{Engine, Limits};
use crate::values::Value;

fn bounds(lower: i32, upper: i32) -> Bounds {
    Bounds { lower: Score::new(lower), upper: Score::new(upper) }
}

fn large(moves: &str) -> Position {
    Game::parse(moves, size(9, 8, 4), Notation::FromOne).unwrap().position()
}

#[test]
fn a_hope_is_playable_until_a_draw_is_proven() {
    let (exact, position) = (ExactSolver::new(Size::STANDARD, 1).unwrap(), Position::default());
    let moves: Vec<Column> = position.children().map(|(column, _)| column).take(3).collect();
    for (known, expected) in [
        ([(-2, 5), (-9, 5), (-9, -1)], [true, true, false]),
        ([(0, 0), (-9, 5), (0, 5)], [true, false, true]),
        ([(-4, -4), (-9, -2), (-9, -6)], [true, true, false]),
    ] {
        let mut proofs = RootProofs::new(&exact, &position, &moves);
        for (&column, (lower, upper)) in moves.iter().zip(known) {
            proofs.learn(column, bounds(lower, upper));
        }
        let playable: Vec<bool> = moves.iter().map(|&column| proofs.is_playable(column)).collect();
        assert_eq!(playable, expected, "{known:?}");
    }
}

/// The test gives the solver made-up bounds, since no opening of this board can be proven.
#[test]
fn an_estimate_gives_no_chance_to_what_a_proof_excludes() {
    for (reply, sign) in [(bounds(-20, 0), 1), (bounds(0, 20), -1)] {
        let (engine, position) = (&mut Engine::with_table(1).unwrap(), large("12"));
        for (_, child) in position.children() {
            engine.solver().on(position.size()).assume(&child, reply).unwrap();
        }
        let report = engine.search(&position, &Limits::new().nodes(300)).unwrap();
        let chances = report.lines[0].chances.unwrap();
        assert_eq!(if sign > 0 { chances.loss } else { chances.win }, 0);
        assert!(matches!(report.value(), Value::Points(points) if points * sign >= 0));
    }
}

#[test]
fn other_lines_are_estimated_beside_a_win() {
    let mut engine = Engine::with_table(1).unwrap();
    engine.settings().lines = 9;
    let report = engine.search(&large("4455"), &Limits::new().nodes(3000)).unwrap();
    assert_eq!(report.value(), Value::Win(3));
    assert!(
        report.lines.iter().any(|line| line.chances.is_some() && line.moves.len() > 3),
        "{report:?}"
    );
}

#[test]
fn a_search_that_finds_no_mate_has_still_looked_ahead() {
    let report = Engine::with_table(1).unwrap().search(&large(""), &Limits::new().mate(1)).unwrap();
    assert!(report.depth > 1 && matches!(report.value(), Value::Points(_)), "{report:?}");
}
