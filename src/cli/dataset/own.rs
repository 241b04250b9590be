//! A user's own positions, made fit for a data set.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};
use quatre::Game;
use quatre::records::Reading;
use quatre::study::is_for_testing;

use crate::cli::common::complain;
use crate::cli::inputs::games_in;

/// Those in the file at `path`, each once, and whether it is for testing if they are to be `split`.
pub fn positions(path: &Path, reading: &Reading, split: bool) -> Result<Vec<(Game, bool)>> {
    let (mut kept, mut seen, [mut finished, mut repeated, mut between]) =
        (Vec::new(), HashSet::new(), [0; 3]);
    for found in games_in(path, reading)? {
        let (place, game) = found?;
        ensure!(
            game.size() == reading.size,
            "{place}the board is {}: say so with --size",
            game.size()
        );
        let position = game.position();
        match if split { is_for_testing(&position) } else { Some(false) } {
            _ if position.outcome().is_some() => finished += 1,
            _ if !seen.insert(position.key()) => repeated += 1,
            None => between += 1,
            Some(is_test) => kept.push((game, is_test)),
        }
    }
    let left_out = [
        (finished, "finished games"),
        (repeated, "duplicates and mirror images"),
        (between, "neighbours of test positions"),
    ];
    for (count, what) in left_out.into_iter().filter(|&(count, _)| count > 0) {
        complain(format_args!("left out, as {what}: {count}"));
    }
    Ok(kept)
}
