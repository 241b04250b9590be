//! Reading the user's own positions for `quatre dataset --from`.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use quatre::records::Reading;
use quatre::{Game, study};

use crate::cli::common::complain;
use crate::cli::inputs::games_on_board;

/// Reads the distinct unfinished positions in the file at `path`. Each comes with whether `split` has made it a test position.
pub fn positions(path: &Path, reading: &Reading, split: bool) -> Result<Vec<(Game, bool)>> {
    let (mut kept, mut seen, [mut finished, mut repeated]) = (Vec::new(), HashSet::new(), [0; 2]);
    for found in games_on_board(path, reading)? {
        let (_, game) = found?;
        let position = game.position();
        match position.outcome() {
            Some(_) => finished += 1,
            None if !seen.insert(position.key()) => repeated += 1,
            None => kept.push(game),
        }
    }
    let sides = if split { study::split(&kept) } else { vec![Some(false); kept.len()] };
    let between = sides.iter().filter(|side| side.is_none()).count();
    let left_out = [
        (finished, "finished games"),
        (repeated, "duplicates and mirror images"),
        (between, "too near to the other side of the split"),
    ];
    for (count, what) in left_out.into_iter().filter(|&(count, _)| count > 0) {
        complain(format_args!("left out, as {what}: {count}"));
    }
    Ok(kept.into_iter().zip(sides).filter_map(|(game, side)| Some((game, side?))).collect())
}
