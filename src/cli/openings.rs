//! `quatre openings`: start positions for matches.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use quatre::internal::board::notation::{self, fen};
use quatre::internal::study::{Wanted, openings};
use quatre::{Outcome, Player, Stop};

use super::common::{NotationArgs, SolverArgs, one_of};

const RESULTS: [(&str, Outcome); 5] = [
    ("draw", Outcome::Draw),
    ("red", Outcome::Win(Player::Red)),
    ("win", Outcome::Win(Player::Red)),
    ("yellow", Outcome::Win(Player::Yellow)),
    ("loss", Outcome::Win(Player::Yellow)),
];

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The moves
    Moves,
    /// A FEN with r and y
    Fen,
    /// A FEN as Fairy-Stockfish writes it
    Fairy,
}

/// Print distinct openings of one length and exact result
///
/// No two reach the same position or its mirror image, and none ends with a win in one move.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  quatre openings --plies 6 --count 500 --result draw > openings.txt"
)]
pub struct Args {
    /// The moves in each
    #[arg(long, value_name = "N", default_value_t = 4)]
    plies: usize,
    /// How many
    #[arg(long, value_name = "N", default_value_t = 20)]
    count: usize,
    /// The result with perfect play; win and loss are red's [default: any]
    #[arg(long, ignore_case = true, value_parser = one_of(&RESULTS))]
    result: Option<Outcome>,
    /// How each is written
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Moves)]
    format: Format,
    /// The seed of the random moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    spelling: NotationArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let size = self.spelling.board.size()?;
        ensure!(self.plies < size.cells(), "a game on {size} is over after {} plies", size.cells());
        let engine = self.solver.engine(size)?;
        let (budget, mut out, mut found) = (engine.budget(&Stop::new()), io::stdout().lock(), 0);
        let wanted = Wanted { plies: self.plies, outcome: self.result, seed: self.seed };
        for game in openings(engine.solver(), wanted, &budget).take(self.count) {
            let text = match self.format {
                Format::Moves => notation::write(&game, self.spelling.notation),
                Format::Fen => fen::write(&game.position()),
                Format::Fairy => fen::write_fairy(&game.position()),
            };
            writeln!(out, "{text}")?;
            found += 1;
        }
        ensure!(
            found == self.count,
            "of such openings, only {found} could be found: ask for more plies"
        );
        Ok(())
    }
}
