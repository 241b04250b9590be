//! The positions that a packed or derived section has: all that a game can reach, but for those that need no entry.

use quatre_board::{Board, Column, Geometry, Position, Runtime, Size, each, lines};

/// Tells whether a section has a score for `position`: nobody has a line, the mover has no win in one, and a game can reach it.
pub fn is_listed(position: &Position) -> bool {
    let Board { mover, follower, .. } = position.board();
    let geometry = Runtime::new(position.size());
    is_listed_board(Board { geometry, mover: mover as u64, follower: follower as u64 })
}

fn is_listed_board(board: Board<Runtime<u64>>) -> bool {
    board.winning_cells() | lines::any_within(board.geometry, board.mover) == 0
        && !board.is_won()
        && can_take_back(board.follower, board.mover)
}

/// Tells whether the players can take back all their stones in turn, beginning with one of `last`.
fn can_take_back(last: u64, other: u64) -> bool {
    let mut tops = each(last & !((last | other) >> 1));
    last | other == 0 || tops.any(|top| can_take_back(other, last ^ top))
}

/// Lists the positions with `ply` stones that a section has, one of each pair of mirror images.
pub fn listed(size: Size, ply: usize) -> impl Iterator<Item = Position> {
    let geometry = Runtime::<u64>::new(size);
    let boards = shapes(geometry, size.width(), ply).into_iter().flat_map(move |shape| {
        // This counts through all subsets of the shape.
        let subsets =
            std::iter::successors(Some(shape), move |&set| Some(set.checked_sub(1)? & shape));
        let movers = subsets.filter(move |mover| mover.count_ones() as usize == ply / 2);
        movers.map(move |mover| Board { geometry, mover, follower: shape ^ mover })
    });
    boards
        .filter(move |board| board.key() <= geometry.mirror(board.key()) && is_listed_board(*board))
        .map(move |board| Position::from_board(board.convert(Runtime::new(size))))
}

/// Lists the ways to stack `stones` in the first `columns` columns, each as its occupied cells.
fn shapes(g: Runtime<u64>, columns: usize, stones: usize) -> Vec<u64> {
    let Some(last) = columns.checked_sub(1) else { return vec![0; usize::from(stones == 0)] };
    let with_height = |height: usize| {
        let stack = g.column(Column::from_index(last as u8)) & g.lowest_rows(height as u32);
        shapes(g, last, stones - height).into_iter().map(move |shape| shape | stack)
    };
    (0..=stones.min(g.size().height())).flat_map(with_height).collect()
}
