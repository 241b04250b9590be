//! Weights from a folder, in place of the built-in ones.

use std::{fs, io};

use quatre_solver::isa::Row;
use quatre_solver::ordering::large::LargeNetwork;
use quatre_solver::ordering::{Ordering, Thresholds};

/// The search thresholds with which only the small neural network orders moves, at every node, and no board is split.
pub const SMALL_ONLY: Thresholds = Thresholds {
    sure_odds: 0,
    unordered_cost: i32::MIN,
    large_cost: i32::MAX,
    hopeless_odds: 0,
    large_margin: 0,
    back_out_cost: i32::MAX,
    second_odds: 0,
    back_out_margin: 0,
    always_tried_cost: 0,
    quick_win: 0,
    split_cost: i32::MAX,
    split_odds: 0,
    part_cells: 0,
    history_cost: i32::MAX,
    history_rate: 0,
    first_turn: 0,
    late_turn: 0,
    exact_turn: 0,
    plain_share: 1,
    other_share: 1,
    advice_cost: 0,
    allowance: 0,
    visit: 0,
    part_nodes: 0,
};

/// Loads the move-ordering networks from `folder`. If `thresholds` is [`SMALL_ONLY`], it reads only the small network's file.
pub fn load(folder: &str, thresholds: Thresholds) -> io::Result<&'static Ordering> {
    let read = |name: &str| rows(&format!("{folder}/{name}.bin"));
    let small = read("small")?;
    let (standard, large) = if thresholds == SMALL_ONLY {
        (small, &[][..])
    } else {
        (read("standard")?, read("large")?)
    };
    Ok(Box::leak(Box::new(Ordering {
        standard,
        small,
        large: LargeNetwork::new(large),
        thresholds,
    })))
}

/// Reads a file of weights into rows that are aligned to cache lines.
pub fn rows(path: &str) -> io::Result<&'static [Row]> {
    let bytes = fs::read(path)?;
    let room = bytemuck::zeroed_vec::<u8>(bytes.len() + 64).leak();
    let offset = room.as_ptr().align_offset(64);
    let aligned = &mut room[offset..][..bytes.len()];
    aligned.copy_from_slice(&bytes);
    Ok(bytemuck::cast_slice(aligned))
}
