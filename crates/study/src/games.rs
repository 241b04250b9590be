//! Seeded games of a chosen quality, from which data sets and puzzles take their positions.

use quatre_board::{Column, Position, Size};
use quatre_solver::{Budget, Goal, Score};

use quatre_engine::Solver;
use quatre_engine::minimax::{Deepener, Evaluation};

/// Off the standard board, a good move is the solver's with this many empty cells or fewer, and that
/// of this many plies of Min-Max before.
pub const SOLVED_CELLS: usize = 26;
const DEPTH: usize = 4;
/// The source of the choices in game `index` of `seed`.
pub fn dice(seed: u64, index: u64) -> fastrand::Rng {
    fastrand::Rng::with_seed(scramble(u128::from(seed) << 64 | u128::from(index)))
}

/// A random move with the chance `slips`, and else a good one. It never ends the game, which is
/// played for its positions.
pub fn next_move(
    solver: &Solver,
    position: &Position,
    slips: f64,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Option<Column> {
    let mut moves: Vec<(Column, Position)> =
        position.children().filter(|(_, child)| child.outcome().is_none()).collect();
    // Numbers of 32 bits, so that the games are the same whatever the width of a pointer.
    moves.sort_by_cached_key(|_| rng.u32(..));
    match rng.f64() < slips {
        true => moves.first().map(|&(column, _)| column),
        false => good_move(solver, position, &moves, budget),
    }
}

/// The first of `moves` that keeps the result and, if there is one, allows no win in one.
fn good_move(
    solver: &Solver,
    position: &Position,
    moves: &[(Column, Position)],
    budget: &Budget,
) -> Option<Column> {
    let safe: Vec<_> = moves.iter().filter(|(_, child)| Score::at_sight(child).is_none()).collect();
    let size = position.size();
    if size != Size::STANDARD && size.cells() - position.plies() > SOLVED_CELLS {
        return by_minmax(position, &safe.iter().map(|(column, _)| *column).collect::<Vec<_>>());
    }
    let exact = solver.on(size);
    let result = Score::new(exact.narrow(position, Goal::Result, budget).sign()?);
    let keeps = |child: &Position| {
        result < Score::DRAW || exact.move_reaches(child, result, budget) == Ok(true)
    };
    safe.into_iter().find(|(_, child)| keeps(child)).map(|&(column, _)| column)
}

/// The best of `columns` by a few plies of Min-Max.
pub fn by_minmax(position: &Position, columns: &[Column]) -> Option<Column> {
    let (columns, budget) = (Some(columns).filter(|all| !all.is_empty())?, Budget::new());
    let mut search = Deepener::new(position, Evaluation::Threats, columns, 1, &budget);
    (1..DEPTH).try_for_each(|_| search.deepen(&budget)).ok()?;
    search.order().next()
}

/// A number that is evenly spread over keys, and the same in every release.
pub fn scramble(key: u128) -> u64 {
    let mix = |x: u64| (x ^ x >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    let mixed = mix(mix(key as u64 ^ mix((key >> 64) as u64).rotate_left(21)).wrapping_add(1));
    mixed ^ mixed >> 32
}
