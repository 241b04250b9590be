//! Counting move sequences, which checks the rules against published figures.

use quatre_board::{Bits, Board, Geometry, Position, Word, with_geometry};
use quatre_solver::{Budget, Meter, Stopped};

/// Counts the sequences of `depth` legal moves from `position`. A won game is not continued.
pub fn perft(position: &Position, depth: usize, budget: &Budget) -> Result<u64, Stopped> {
    budget.grant()?;
    if depth == 0 {
        return Ok(1);
    }
    if position.outcome().is_some() || depth > position.size().cells() - position.plies() {
        return Ok(0);
    }
    with_geometry!(position.size(), g => {
        count(&position.board().convert(g), depth, &mut Meter::new(budget))
    })
}

fn count<G: Geometry>(
    board: &Board<G>,
    depth: usize,
    meter: &mut Meter<'_>,
) -> Result<u64, Stopped> {
    if depth == 1 {
        return Ok(board.playable().count().into());
    }
    meter.tick()?;
    let (mut moves, mut total) = (board.playable() ^ board.winning_cells(), 0);
    while moves != G::Word::ZERO {
        total += count(&board.with(moves.first()), depth - 1, meter)?;
        moves = moves.without_first();
    }
    Ok(total)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn perft_gives_the_published_counts() {
        let counts = [1, 7, 49, 343, 2401, 16807, 117649, 823536, 5673234, 39394572, 268031646];
        for (depth, count) in counts.into_iter().enumerate() {
            assert_eq!(perft(&Position::default(), depth, &Budget::default()), Ok(count));
        }
    }
}
