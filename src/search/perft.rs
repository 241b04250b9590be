//! Counting move sequences, which checks the rules against published figures.

use super::budget::{Budget, Meter, Stopped};
use crate::board::{Bits, Board, Geometry, Position, Word, with_geometry};

/// The number of sequences of `depth` moves. A won game is not continued.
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
