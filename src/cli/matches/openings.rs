//! The openings of a match.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use quatre::records::Reading;
use quatre::study::{Balance, Openings};
use quatre::{Game, Size, Solver};

use crate::cli::common::{check_plies, complain};
use crate::cli::inputs::{FormArgs, SymbolArgs, games_on_board};
use crate::cli::progress::Work;

/// The most random openings that are generated. A longer match uses them again.
const MAX_MADE: usize = 100_000;
const MAX_JUDGED: usize = 20_000;

#[derive(clap::Args)]
pub struct OpeningArgs {
    /// A file of openings [default: random ones]
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    #[command(flatten)]
    form: FormArgs,
    #[command(flatten)]
    symbol: SymbolArgs,
    /// The length of the random openings [default: 4; 8 with --balanced; 0 with the swap, or a bot from Kaggle or CodinGame]
    #[arg(long, value_name = "N", conflicts_with = "openings")]
    plies: Option<usize>,
    /// The seed of the random openings [default: 0]
    #[arg(long, value_name = "N", conflicts_with = "openings")]
    seed: Option<u64>,
    /// Take only openings that perfect play draws, or that look even where the solver cannot tell
    #[arg(long)]
    pub balanced: bool,
}

impl OpeningArgs {
    /// Returns `wanted` openings, or all that can be found if they are fewer. Fails if there is none. With `is_from_start`, the
    /// only opening is the empty board, unless a flag asks for others.
    pub fn openings(
        &self,
        size: Size,
        wanted: usize,
        is_from_start: bool,
        solver: &Solver,
    ) -> Result<Vec<Game>> {
        let usual = if self.balanced { 8 } else { 4 };
        let plies = self.plies.unwrap_or(if is_from_start { 0 } else { usual });
        check_plies(plies, size)?;
        ensure!(
            plies > 0 || self.seed.is_none(),
            "--seed has no effect, since the games begin on the empty board; --plies gives random openings"
        );
        let mut reading = self.form.apply(Reading::default(), &self.symbol.first);
        ensure!(
            !self.form.is_any(&self.symbol) || self.openings.is_some(),
            "--input, --column, --first and --mover need --openings"
        );
        reading.size = size;
        let (all, source): (Box<dyn Iterator<Item = Game>>, _) = match &self.openings {
            Some(path) => {
                (Box::new(read(path, &reading)?.into_iter()), format!("in {}", path.display()))
            }
            None => {
                let most = if self.balanced { MAX_JUDGED } else { MAX_MADE };
                let made = Openings::new(size, plies, self.seed.unwrap_or(0)).take(most);
                (Box::new(made), format!("of {plies} plies"))
            }
        };
        let mut balance = Balance::new(solver);
        let work =
            self.balanced.then(|| Work::counted(wanted.min(MAX_JUDGED), "balanced openings"));
        let games: Vec<Game> = all
            .take_while(|_| solver.check().is_ok())
            .filter(|game| !self.balanced || balance.accepts(&game.position()))
            .inspect(|_| work.iter().for_each(Work::advance))
            .take(wanted)
            .collect();
        drop(work);
        solver.check()?;
        let kind = if self.balanced { "balanced opening" } else { "opening" };
        ensure!(!games.is_empty(), "found no {kind} {source}");
        if games.len() < wanted.min(MAX_JUDGED) && plies > 0 {
            let count = games.len();
            complain(format_args!("found only {count} openings {source}, so they are used again"));
        }
        Ok(games)
    }
}

fn read(path: &Path, reading: &Reading) -> Result<Vec<Game>> {
    let check = |found: Result<_>| {
        let (place, game): (_, Game) = found?;
        ensure!(game.position().outcome().is_none(), "{place}the game is over");
        // Other engines expect red to begin.
        Ok(game.with_first(quatre::Player::Red))
    };
    games_on_board(path, reading)?.map(check).collect()
}
