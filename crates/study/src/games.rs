//! Seeded games of a chosen quality, from which data sets and puzzles take their positions.

use quatre_board::{Column, Position, Size};
use quatre_engine::Solver;
use quatre_engine::minimax::{Deepener, Evaluation};
use quatre_solver::{Budget, Goal, Score};

/// On boards other than 7x6, the solver picks good moves once this few cells are empty. Before that, `DEPTH` plies of Min-Max do.
pub const SOLVED_CELLS: usize = 26;
const DEPTH: usize = 4;
/// Returns the random number generator for game number `index` of `seed`.
pub fn dice(seed: u64, index: u64) -> fastrand::Rng {
    fastrand::Rng::with_seed(scramble(u128::from(seed) << 64 | u128::from(index)))
}

/// Picks a random move with the probability `slips`, and otherwise a good move. The move never ends the game, since the game is
/// played only to collect positions.
pub fn next_move(
    solver: &Solver,
    position: &Position,
    slips: f64,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Option<Column> {
    let mut moves: Vec<(Column, Position)> =
        position.children().filter(|(_, child)| child.outcome().is_none()).collect();
    // Draw numbers of 32 bits, so that the games are the same on 32-bit and 64-bit machines.
    moves.sort_by_cached_key(|_| rng.u32(..));
    match rng.f64() < slips {
        true => moves.first().map(|&(column, _)| column),
        false => good_move(solver, position, &moves, budget),
    }
}

/// Returns the first of `moves` that keeps the result and allows no win in one. Early on a board other than 7x6, Min-Max chooses.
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

/// Returns the best of `columns` according to a Min-Max search of `DEPTH` plies.
pub fn by_minmax(position: &Position, columns: &[Column]) -> Option<Column> {
    let (columns, budget) = (Some(columns).filter(|all| !all.is_empty())?, Budget::new());
    let mut search = Deepener::new(position, Evaluation::Threats, columns, 1, &budget);
    (1..DEPTH).try_for_each(|_| search.deepen(&budget)).ok()?;
    search.order().next()
}

/// Hashes `key` to an evenly spread number. The hash must be the same in every release, since data sets are split by it.
pub fn scramble(key: u128) -> u64 {
    let mix = |x: u64| (x ^ x >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    let mixed = mix(mix(key as u64 ^ mix((key >> 64) as u64).rotate_left(21)).wrapping_add(1));
    mixed ^ mixed >> 32
}
