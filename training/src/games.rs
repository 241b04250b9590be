//! Seeded games, from which all training positions come.

use quatre_board::{Column, Position, Size};
use quatre_engine::minimax::{Deepener, Evaluation};
use quatre_solver::{Budget, Score};

/// Plays a game in which no move allows a win in one, for at most `plies`, and returns its positions. `shares` is each player's
/// share of random moves; the other moves come from Min-Max.
pub fn game(size: Size, plies: usize, shares: [f64; 2], rng: &mut fastrand::Rng) -> Vec<Position> {
    let next = |position: &Position| {
        let quiet = position.children().filter(|(_, child)| Score::at_sight(child).is_none());
        let mut moves: Vec<Column> = quiet.map(|(column, _)| column).collect();
        rng.shuffle(&mut moves);
        let mut column = *moves.first()?;
        if rng.f64() >= shares[position.plies() % 2] {
            let mut search =
                Deepener::new(position, Evaluation::Threats, &moves, 1, &Budget::new());
            search.deepen(&Budget::new()).ok()?;
            column = search.order().next()?;
        }
        position.play(column).ok()
    };
    std::iter::successors(Some(Position::new(size)), next).take(plies + 1).collect()
}
