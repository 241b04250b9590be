//! Checks the step `p`, a pairing strategy: the empty cells are paired, and the prover answers each move with its partner cell.

use crate::game::{Game, strike};
use crate::grid::{Cells, Grid, Lines, by_direction, each};
use crate::{Refusal, require};

/// Checks that the prover reaches the goal of `game` by pairing up cells, and answering each move with its partner. Each
/// `claimed` cell is paired with the cell under it. If the two `columns` differ, their playable cells are one more pair.
pub fn check(grid: &Grid, game: &Game, claimed: Cells, columns: [u8; 2]) -> Result<(), Refusal> {
    let under = claimed >> 1;
    let is_paired = claimed & (game.playable() | !game.empty) == 0 && under & claimed == 0;
    require(is_paired, "a claimed cell has no partner under it")?;
    let (loose, mut left) = (game.playable() & !under, game.open_lines(grid));

    // A line is stopped if it has both cells of a pair. A vertical line has them if it has a claimed cell past its start.
    left[3] &= !(1..grid.connect).fold(0, |starts, place| starts | claimed >> place);
    if columns[0] != columns[1] {
        let [one, other] = columns.map(|column| loose & grid.column(column.into()));
        require(one != 0 && other != 0, "a paired column has no loose cell")?;
        strike(&mut left, both(grid.through(one), grid.through(other)));
    }

    let mut is_won = false;
    if is_complete(grid, game, claimed, loose) {
        // The prover gets every claimed cell, so a line through one is stopped.
        let has_claimed = grid.through(claimed);
        strike(&mut left, has_claimed);
        // A line is also stopped if the prover completes a line below it first.
        let secured = both(grid.within(game.stones | claimed), has_claimed);
        is_won = secured != [0; 4];
        for (direction, starts) in secured.into_iter().enumerate() {
            for start in each(starts) {
                if left != [0; 4] {
                    let cells = each(grid.line(direction, start) & claimed);
                    let later =
                        cells.map(|cell| grid.through(grid.above(cell))).fold([!0; 4], both);
                    strike(&mut left, later);
                }
            }
        }
    }
    require(left == [0; 4], "a pairing leaves the opponent a line")?;
    require(is_won || !game.must_win, "a pairing does not win")
}

fn is_complete(grid: &Grid, game: &Game, claimed: Cells, loose: Cells) -> bool {
    let unpaired = game.empty & !(claimed | claimed >> 1 | loose);
    !game.prover_moves
        && loose.count_ones().is_multiple_of(2)
        && (unpaired == 0 || unpaired & !grid.above(claimed & game.provers_threats(grid)) == 0)
}

fn both(one: Lines, other: Lines) -> Lines {
    by_direction(|direction| one[direction] & other[direction])
}
