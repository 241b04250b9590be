//! Every position of the first plies.

use super::error::BookError;
use crate::board::{Column, Player, Position, Size};

/// The most positions that one ply of a book may have, by the estimate of [`max_depth`].
const MAX_POSITIONS: f64 = 1e8;

/// The deepest ply that can be listed: its shapes times their colourings, halved for mirrors.
pub fn max_depth(size: Size) -> usize {
    let mut shapes = vec![0.0; size.cells() + 1];
    shapes[0] = 1.0;
    for _ in size.columns() {
        let stacked = |n: usize| shapes[n.saturating_sub(size.height())..=n].iter().sum();
        shapes = (0..=size.cells()).map(stacked).collect();
    }
    let colourings = |n: usize| (1..=n / 2).map(|k| (n + 1 - k) as f64 / k as f64).product::<f64>();
    let fits = |&ply: &usize| shapes[ply] * colourings(ply) / 2.0 <= MAX_POSITIONS;
    (0..size.cells()).take_while(fits).last().unwrap_or(0)
}

/// For each ply up to `depth`, the keys of its positions in order, finished games included.
pub fn levels(size: Size, depth: usize) -> Result<Vec<Vec<u128>>, BookError> {
    if depth > max_depth(size) {
        return Err(BookError::TooDeep(size, depth, max_depth(size)));
    }
    let mut levels = vec![vec![Position::new(size).key()]];
    for ply in 0..depth {
        let children = levels[ply].iter().flat_map(|&key| Position::from_key(size, key).children());
        let mut keys: Vec<u128> = children.map(|(_, child)| child.key()).collect();
        keys.sort_unstable();
        keys.dedup();
        keys.shrink_to_fit();
        levels.push(keys);
    }
    Ok(levels)
}

/// A place in an order whose neighbours share their low and central stones, and so much of their
/// searches: the cells row by row from the bottom, each row from the centre.
pub fn locality(position: &Position) -> u64 {
    let size = position.size();
    let place = |mirrored: bool| {
        let cells = (0..size.height())
            .flat_map(|row| size.columns_from_centre().map(move |column| (column.index(), row)));
        cells.take(32).fold(0, |place, (index, row)| {
            let index = if mirrored { size.width() - 1 - index } else { index };
            let stone = position.stone(Column::from_index(index as u8), row);
            place << 2 | stone.map_or(1, |player| 2 * u64::from(player == Player::Yellow))
        })
    };
    place(false).min(place(true))
}
