//! Checks the step `s`, which splits the columns into two smaller games. The prover answers each move in the same part.

use crate::game::{Game, strike};
use crate::grid::{Cells, Grid};
use crate::{Refusal, require};

/// Checks that the proofs of two smaller games, the `parts`, together prove `game`.
pub fn check(grid: &Grid, game: &Game, parts: [Game; 2]) -> Result<(), Refusal> {
    let [one, other] = &parts;
    let opponent_moves = !game.prover_moves && !one.prover_moves && !other.prover_moves;
    require(opponent_moves, "the prover is to move in a split game or in a part")?;
    let is_shared_out = one.empty & other.empty == 0 && one.empty | other.empty == game.empty;
    require(is_shared_out, "the parts do not share out the columns")?;
    require((one.stones | other.stones) & !game.stones == 0, "a part has a stone too many")?;
    let has_answers = |part: &Game| part.must_win || part.empty.count_ones().is_multiple_of(2);
    require(
        has_answers(one) && has_answers(other),
        "the opponent has the last move in a drawn part",
    )?;
    require(one.must_win || other.must_win || !game.must_win, "no part is won")?;

    // Strike out the lines that are stopped, in the five ways and in the order of docs/certificate-format.md.
    let mut left = game.open_lines(grid);
    strike(&mut left, one.open_lines(grid));
    strike(&mut left, other.open_lines(grid));
    let barred = one.opponents_threats(grid) | other.opponents_threats(grid);
    let threats = game.provers_threats(grid);
    let upper_of_two = |cells: Cells| cells & (cells << 1);
    let last = (barred & threats) | upper_of_two(barred) | upper_of_two(threats);
    strike(&mut left, grid.through(barred | grid.above(last)));
    require(left == [0; 4], "the parts leave the opponent a line")
}
