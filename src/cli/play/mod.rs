//! `quatre play`: a game against the computer, or between two people.

mod lines;
mod picture;
mod screen;
mod sitting;
mod terminal;

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Result, bail};
use quatre::{Engine, Level, Solver};

use super::common::{BookArgs, EvaluationArgs, NotationArgs, between};
use sitting::Sitting;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum First {
    #[value(alias = "me", alias = "you")]
    Human,
    #[value(alias = "engine")]
    Computer,
}

/// Play a game in the terminal
///
/// When the input is no terminal, it reads a move or a command from each line.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre play
  quatre play --level 10 --first computer
  quatre play --two-players --size 8x7")]
pub struct Args {
    /// The start position: moves or a FEN [default: the empty board]
    position: Vec<String>,
    /// The computer's strength, from 1 to 10; 4 is Min-Max of four plies, and 10 is perfect
    #[arg(long, default_value_t = Level::TEXTBOOK.number(), value_parser = between(*Level::RANGE.start(), *Level::RANGE.end()))]
    level: usize,
    /// Who makes the first move
    #[arg(long, value_enum, ignore_case = true, default_value_t = First::Human)]
    first: First,
    /// Two people play each other
    #[arg(long, conflicts_with = "first")]
    two_players: bool,
    /// The most time for a computer's move, a hint or the scores
    #[arg(long, value_name = "MS", default_value_t = 2000)]
    movetime: u32,
    /// Let the computer vary among equally good moves, from this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    evaluation: EvaluationArgs,
    #[command(flatten)]
    spelling: NotationArgs,
    #[command(flatten)]
    book: BookArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let game = self.spelling.game(&self.position)?;
        if let Some(outcome) = game.position().outcome() {
            bail!("the game is over: {outcome}");
        }
        let mut engine = Engine::from(self.book.solver(game.size(), Solver::DEFAULT_MEGABYTES)?);
        engine.set_seed(self.seed.unwrap_or_else(|| fastrand::u64(..)));
        let settings = engine.settings();
        (settings.level, settings.evaluation) =
            (Level::new(self.level), self.evaluation.evaluation);
        (settings.variety, settings.traps) = (self.seed.is_some(), true);

        let mover = game.position().mover();
        let computer = (!self.two_players)
            .then(|| if self.first == First::Computer { mover } else { mover.opponent() });
        let sitting = Sitting::new(
            engine,
            game,
            computer,
            self.spelling.notation,
            Duration::from_millis(self.movetime.into()),
        );
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            screen::play(sitting)
        } else {
            lines::play(sitting)
        }
    }
}
