//! `quatre openings`: start positions for matches.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use quatre::records::Style;
use quatre::study::Openings;
use quatre::{Game, Outcome, Player};

use super::common::{NotationArgs, SolverArgs, check_plies, one_of};
use super::formats::{Format, Formats};
use super::progress::Work;
use super::signals;

const RESULTS: [(&str, Outcome); 5] = [
    ("draw", Outcome::Draw),
    ("red", Outcome::Win(Player::Red)),
    ("win", Outcome::Win(Player::Red)),
    ("yellow", Outcome::Win(Player::Yellow)),
    ("loss", Outcome::Win(Player::Yellow)),
];

const FORMATS: Formats = &[
    (Format::Moves, "The moves"),
    (Format::Fen, "A FEN with r and y"),
    (Format::Fairy, "A FEN as Fairy-Stockfish writes it"),
    (Format::Json, "One object a line, with the moves and the FEN"),
];

/// Print distinct openings of one length and exact result
///
/// No two openings reach the same position or its mirror image, and none leaves a win in one move.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  quatre openings --plies 6 --count 500 --result draw > openings.txt"
)]
pub struct Args {
    /// The number of moves in each opening
    #[arg(long, value_name = "N", default_value_t = 4)]
    plies: usize,
    /// How many openings to print
    #[arg(long, value_name = "N", default_value_t = 20)]
    count: usize,
    /// The result with perfect play; win and loss are from red's side [default: any]
    #[arg(long, ignore_case = true, value_parser = one_of(&RESULTS))]
    result: Option<Outcome>,
    /// How to write each opening
    #[arg(long, ignore_case = true, default_value = "moves", value_parser = Format::parser(FORMATS))]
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
    pub fn run(mut self) -> Result<()> {
        let solver = self.solver.solver(&mut self.spelling.board)?;
        let size = self.spelling.board.size()?;
        check_plies(self.plies, size)?;
        ensure!(
            matches!(self.format, Format::Moves | Format::Json)
                || self.spelling.notation() == Default::default(),
            "a FEN has no moves, so it takes no --notation"
        );
        let work = Work::begin("looking for openings", self.solver.budget());
        signals::exit_when_output_closes();
        let (all, mut out, mut found) =
            (Openings::new(size, self.plies, self.seed), io::stdout().lock(), 0);
        let games: Box<dyn Iterator<Item = Game>> = match self.result {
            Some(outcome) => Box::new(all.ending_in(outcome, &solver, &work.budget)),
            None => Box::new(all),
        };
        for game in games.take(self.count).take_while(|_| solver.check().is_ok()) {
            let text = match self.format {
                Format::Json => {
                    Style::Json.write(&game, None, self.spelling.notation()).unwrap_or_default()
                }
                Format::Fen => game.position().fen(),
                Format::Fairy => game.position().fairy_fen(),
                _ => game.write(self.spelling.notation()),
            };
            writeln!(out, "{text}")?;
            found += 1;
            work.advance();
        }
        solver.check()?;
        ensure!(
            found == self.count,
            "of such openings, only {found} could be found: ask for more plies"
        );
        Ok(())
    }
}
