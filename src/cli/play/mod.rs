//! `quatre play`: a game against the computer, or between two people.

mod lines;
mod picture;
mod screen;
mod sitting;
mod terminal;

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use quatre::{Engine, Level, Solver};

use super::common::{BookArgs, EvaluationArgs, NotationArgs, between};
use super::inputs::{FormArgs, one_game};
use sitting::Sitting;

#[derive(Clone, PartialEq, Eq)]
enum First {
    Human,
    Computer,
    /// The symbol of the player who began, on the board that is given.
    Symbol(String),
}

fn first(text: &str) -> Result<First, &'static str> {
    match text.to_lowercase().as_str() {
        "human" | "me" | "you" => Ok(First::Human),
        "computer" | "engine" => Ok(First::Computer),
        _ if text.chars().count() <= 2 => Ok(First::Symbol(text.to_owned())),
        _ => Err("expected human, computer, or a symbol of the board"),
    }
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
    /// The start position, or a file that holds it [default: the empty board]
    position: Vec<String>,
    /// The computer's strength, from 1 to 10; 4 is Min-Max of four plies, and 10 is perfect
    #[arg(long, default_value_t = Level::TEXTBOOK.number(), value_parser = between(*Level::RANGE.start(), *Level::RANGE.end()))]
    level: usize,
    /// Who makes the first move: human or computer; also, the symbol that began on a board [default: human]
    #[arg(long, value_name = "WHO", value_parser = first, allow_negative_numbers = true)]
    first: Vec<First>,
    /// Two people play each other
    #[arg(long)]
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
    form: FormArgs,
    #[command(flatten)]
    spelling: NotationArgs,
    #[command(flatten)]
    book: BookArgs,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        let mut engine =
            Engine::from(self.book.solver(&mut self.spelling.board, Solver::DEFAULT_MEGABYTES)?);
        let symbol = self.first.iter().find_map(|first| {
            if let First::Symbol(symbol) = first { Some(symbol.clone()) } else { None }
        });
        ensure!(
            !self.two_players || self.first.len() == symbol.iter().len(),
            "with --two-players, --first can only name a symbol"
        );
        let game = one_game(&self.position, &self.form.apply(self.spelling.reading()?, &symbol))?;
        if let Some(outcome) = game.position().outcome() {
            bail!("the game is over: {outcome}");
        }

        engine.set_seed(self.seed.unwrap_or_else(|| fastrand::u64(..)));
        let settings = engine.settings();
        (settings.level, settings.evaluation) =
            (Level::new(self.level), self.evaluation.evaluation);
        (settings.variety, settings.traps) = (self.seed.is_some(), true);

        let mover = game.position().mover();
        let computer = (!self.two_players)
            .then(|| if self.first.contains(&First::Computer) { mover } else { mover.opponent() });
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
