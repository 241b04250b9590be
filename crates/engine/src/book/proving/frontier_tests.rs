//! Stripped books against today's solver, which need not be the one that stripped them.

use std::sync::Arc;

use quatre_board::{Outcome, Player, Position};
use quatre_solver::{Budget, ExactSolver, Score};

use crate::book::Book;
use crate::choosing::{Engine, Limits};
use crate::values::Value;

/// The node limit to assume for a stripped book that does not record its own.
const UNSTATED_NODES: u64 = 200_000;

/// Follows the book's strategy for `player` against random replies, to the first position without a stored move.
fn frontier(
    book: &ExactSolver,
    (player, beta): (Player, Score),
    rng: &mut fastrand::Rng,
) -> Position {
    let mut position = Position::new(book.size());
    loop {
        let mut children: Vec<_> = position.children().map(|(_, child)| child).collect();
        children.retain(|child| match position.mover() == player {
            true => book.in_proof(child).upper <= -beta,
            false => Score::at_sight(child).is_none(),
        });
        match rng.choice(children) {
            Some(child) => position = child,
            None => return position,
        }
    }
}

/// If this fails, the solver has drifted from the books: run `scripts/built_in_books.sh`.
#[cfg(feature = "embedded-book")]
#[test]
fn a_short_search_finishes_the_lines_of_the_built_in_books() {
    let books = quatre_books::BOOKS.iter().map(|bytes| Book::from_bytes(bytes.to_vec()).unwrap());
    let (mut rng, mut costs) = (fastrand::Rng::with_seed(2), Vec::new());
    for book in books.filter(quatre_solver::Oracle::is_filled_out) {
        let (start, mut reader) =
            (Position::new(book.size()), ExactSolver::new(book.size(), 1).unwrap());
        let nodes = Some(book.threshold()).filter(|&nodes| nodes > 0).unwrap_or(UNSTATED_NODES);
        reader.set_book(Some(Arc::new(book)));
        for index in 0..6 {
            let side = match reader.known(&start).lower.outcome(&start) {
                Outcome::Win(winner) => (winner, Score::new(1)),
                Outcome::Draw => ([Player::Red, Player::Yellow][index % 2], Score::DRAW),
            };
            let position =
                Position::from_key(start.size(), frontier(&reader, side, &mut rng).key());
            let (budget, cold) =
                (Budget::new().with_nodes(5 * nodes), ExactSolver::new(start.size(), 4).unwrap());
            let is_found = || {
                cold.test_frozen(&position, side.1, &budget)
                    .is_ok_and(|found| found.lower >= side.1)
            };
            assert!(position.mover() != side.0 || is_found(), "\n{position}");
            costs.push(budget.nodes() * 100 / nodes);
        }
    }
    let late = costs.iter().filter(|&&percent| percent > 100).count();
    assert!(costs.len() >= 120 && late <= 6, "{costs:?}");
}

#[test]
fn a_book_that_an_earlier_solver_stripped_still_wins() {
    let book = Book::open("../../tests/stored/v2.stripped.book").unwrap();
    let (start, mut rng) = (Position::new(book.size()), fastrand::Rng::with_seed(3));
    let mut engine = Engine::with_table(4).unwrap();
    engine.solver_mut().set_book(Some(book));
    for _ in 0..8 {
        let mut position = start;
        engine.solver_mut().clear();
        while position.outcome().is_none() {
            let is_favoured = position.mover() == Player::Red;
            let nodes = if is_favoured { UNSTATED_NODES * 2 } else { rng.u64(1..2000) };
            let report = engine.search(&position, &Limits::new().nodes(nodes)).unwrap();
            assert!(
                !is_favoured || matches!(report.value(), Value::Win(_) | Value::WinWithin(_)),
                "\n{position}"
            );
            let slip = rng
                .choice(position.children().collect::<Vec<_>>())
                .filter(|_| !is_favoured && rng.u8(..3) == 0);
            position =
                position.play(slip.map_or(report.best_move(), |(column, _)| column)).unwrap();
        }
        assert_eq!(position.outcome(), Some(Outcome::Win(Player::Red)));
    }
}
