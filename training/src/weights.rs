//! Weights from a folder, in place of the built-in ones.

use std::fs;
use std::io;

use quatre_solver::isa::Row;
use quatre_solver::ordering::guide::Guide;
use quatre_solver::ordering::{Ordering, Thresholds};

/// The thresholds with which the small network orders every node, and nothing else does.
pub const SMALL_ONLY: Thresholds = Thresholds {
    sure: 0,
    lazy: i32::MIN,
    guide: i32::MAX,
    hopeless: 0,
    guide_margin: 0,
    give_up: i32::MAX,
    rival: 0,
    patience: 0,
    trifle: 0,
    quick_win: 0,
    cut: i32::MAX,
    cut_doubt: 0,
    part: 0,
    habits: i32::MAX,
    rate: 0,
    allowance: 0,
    visit: 0,
    part_nodes: 0,
};

/// The networks in `folder`. With [`SMALL_ONLY`], there is just one for all boards.
pub fn load(folder: &str, thresholds: Thresholds) -> io::Result<&'static Ordering> {
    let read = |name: &str| rows(&format!("{folder}/{name}.bin"));
    let small = read("small")?;
    let (standard, guide) = if thresholds == SMALL_ONLY {
        (small, &[][..])
    } else {
        (read("standard")?, read("guide")?)
    };
    Ok(Box::leak(Box::new(Ordering { standard, small, guide: Guide::new(guide), thresholds })))
}

/// The rows of a file, on whole cache lines.
pub fn rows(path: &str) -> io::Result<&'static [Row]> {
    let bytes = fs::read(path)?;
    let room = bytemuck::zeroed_vec::<u8>(bytes.len() + 64).leak();
    let offset = room.as_ptr().align_offset(64);
    let aligned = &mut room[offset..][..bytes.len()];
    aligned.copy_from_slice(&bytes);
    Ok(bytemuck::cast_slice(aligned))
}
