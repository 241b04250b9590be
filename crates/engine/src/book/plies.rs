//! Every position of the first plies.

use quatre_board::{Column, Player, Position, Size};

use super::error::BookError;
use super::format::max_depth;

/// Lists the sorted keys of all positions at each ply up to `depth`, finished games included.
pub fn keys_by_ply(size: Size, depth: usize) -> Result<Vec<Vec<u128>>, BookError> {
    if depth > max_depth(size) {
        return Err(BookError::TooDeep(size, depth, max_depth(size)));
    }
    let mut plies = vec![vec![Position::new(size).key()]];
    for ply in 0..depth {
        let children = plies[ply].iter().flat_map(|&key| Position::from_key(size, key).children());
        let mut keys: Vec<u128> = children.map(|(_, child)| child.key()).collect();
        keys.sort_unstable();
        keys.dedup();
        keys.shrink_to_fit();
        plies.push(keys);
    }
    Ok(plies)
}

/// Returns a sort key that brings together positions with the same low and central stones, because their searches share table
/// entries. The key is made of the cells row by row from the bottom, each row from the centre.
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
