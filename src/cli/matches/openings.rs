//! The openings of a match.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use quatre::records::Reading;
use quatre::study::{Balance, Openings};
use quatre::{Game, Size, Solver};

use crate::cli::inputs::{FormArgs, SymbolArgs, games_in};

/// The most openings that are made up, and the most that are judged. A longer match uses them again.
const MAX_MADE: usize = 100_000;
const MAX_JUDGED: usize = 20_000;

#[derive(clap::Args)]
pub struct OpeningArgs {
    /// A file of openings [default: random ones]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    #[command(flatten)]
    form: FormArgs,
    #[command(flatten)]
    symbol: SymbolArgs,
    /// The length of the random openings [default: 4; 8 with --balanced, and 0 with the swap]
    #[arg(long, value_name = "N", conflicts_with = "openings")]
    plies: Option<usize>,
    /// Their seed
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "openings")]
    seed: u64,
    /// Take only openings that perfect play draws or, out of the solver's reach, that look level
    #[arg(long)]
    balanced: bool,
}

impl OpeningArgs {
    /// At least one opening, and `wanted` if there are so many.
    pub fn openings(
        &self,
        size: Size,
        wanted: usize,
        has_swap: bool,
        solver: &Solver,
    ) -> Result<Vec<Game>> {
        let plies = self.plies.unwrap_or(if has_swap {
            0
        } else if self.balanced {
            8
        } else {
            4
        });
        ensure!(plies < size.cells(), "a game on {size} is over after {} plies", size.cells());
        let (all, source): (Box<dyn Iterator<Item = Game>>, _) = match &self.openings {
            Some(path) => {
                (Box::new(self.read(path, size)?.into_iter()), format!("in {}", path.display()))
            }
            None => (
                Box::new(Openings::new(size, plies, self.seed).take(if self.balanced {
                    MAX_JUDGED
                } else {
                    MAX_MADE
                })),
                format!("of {plies} plies"),
            ),
        };
        let mut balance = Balance::new(solver);
        let games: Vec<Game> = all
            .filter(|game| !self.balanced || balance.accepts(&game.position()))
            .take(wanted)
            .collect();
        ensure!(
            !games.is_empty(),
            "found no {}opening {source}",
            if self.balanced { "balanced " } else { "" }
        );
        Ok(games)
    }

    fn read(&self, path: &Path, size: Size) -> Result<Vec<Game>> {
        let mut reading = self.form.apply(Reading::default(), &self.symbol.first);
        reading.size = size;
        let check = |found: Result<_>| {
            let (place, game): (_, Game) = found?;
            ensure!(game.size() == size, "{place}the board is {}: say so with --size", game.size());
            ensure!(game.position().outcome().is_none(), "{place}the game is over");
            Ok(game)
        };
        games_in(path, &reading)?.map(check).collect()
    }
}
